/** The decoder's weights, laid out by layer and moved to a backend as their shards arrive. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../../common/arrays';
import { FEELINGS } from '../../../common/labels';
import { release } from '../../../common/release';
import type { FourBitMatrix } from '../../ops/decoder-ops';
import { uploadFourBit } from '../../ops/four-bit';
import type { Embedding, Linear, Ops, QuantisedMatrix, RmsNorm } from '../../ops/ops';
import type { TensorStream } from '../../weights/stream';
import type { DecoderConfig } from './entry';

export interface Layer {
  attentionNorm: RmsNorm;
  queryKeyValue: FourBitMatrix; // W to (H + 2 * G) * D
  relative: tf.Tensor; // u [H * D], v [H * D], W_r [H * D, S]
  output: FourBitMatrix; // H * D to W
  feedForwardNorm: RmsNorm;
  gateUp: FourBitMatrix; // W to twice the feed-forward width
  down: FourBitMatrix;
}

export interface Parameters {
  words: Embedding;
  feelings: Float32Array; // [33, W]
  layers: Layer[];
  norm: RmsNorm;
  logits: Linear; // W to V, by the words' own table
}

/** The embedding is stored in parts. */
async function joinWords(stream: TensorStream, config: DecoderConfig): Promise<QuantisedMatrix> {
  const { vocabulary: rows, width: columns } = config;
  const [values, scales] = [new Int8Array(rows * columns), new Float32Array(rows)];
  for (let part = 0, row = 0; row < rows; part++) {
    const [count = Infinity] = (await stream.shapeOf(`words.${part}.weight`)) ?? [];
    const matrix = await stream.matrix(`words.${part}`, Math.min(count, rows - row), columns);
    values.set(matrix.values, row * columns);
    scales.set(matrix.scales, row);
    row += matrix.rows;
  }
  return { rows, columns, values, scales };
}

async function relativeTerms(
  stream: TensorStream,
  layer: string,
  { heads, headWidth, sinusoidWidth }: DecoderConfig,
): Promise<Float32Array> {
  const inner = heads * headWidth;
  const terms = new Float32Array(inner * (2 + sinusoidWidth));
  terms.set(await stream.floats(`${layer}.content_bias`, heads, headWidth));
  terms.set(await stream.floats(`${layer}.position_bias`, heads, headWidth), inner);
  const { values, scales } = await stream.matrix(`${layer}.position`, inner, sinusoidWidth);
  scales.forEach((scale, row) => {
    for (let i = row * sinusoidWidth; i < (row + 1) * sinusoidWidth; i++) {
      terms[2 * inner + i] = scale * (values[i] ?? 0);
    }
  });
  return terms;
}

/** If a shard can't be had, what was on the backend by then is freed. */
export async function loadParameters(
  ops: Ops,
  config: DecoderConfig,
  stream: TensorStream,
): Promise<Parameters> {
  const { width, heads, keyValueHeads, headWidth, feedForward, rank, epsilon } = config;
  const made: tf.Tensor[] = [];

  function tensor(values: Float32Array): tf.Tensor {
    const each = tf.tensor(values);
    made.push(each);
    return each;
  }
  async function norm(name: string): Promise<RmsNorm> {
    return { gain: tensor(await stream.floats(`${name}.weight`, width)), epsilon };
  }
  async function adapted(name: string, rows: number, columns: number): Promise<FourBitMatrix> {
    const a = await stream.matrix(`${name}.a`, rank, columns);
    const b = await stream.matrix(`${name}.b`, rows, rank);
    const matrix = uploadFourBit(ops, await stream.fourBit(name, rows, columns), a, b);
    made.push(matrix.base, matrix.adapter);
    return matrix;
  }
  async function layer(name: string): Promise<Layer> {
    const projected = (heads + 2 * keyValueHeads) * headWidth;
    return {
      attentionNorm: await norm(`${name}.attention_norm`),
      queryKeyValue: await adapted(`${name}.query_key_value`, projected, width),
      relative: tensor(await relativeTerms(stream, name, config)),
      output: await adapted(`${name}.output`, width, heads * headWidth),
      feedForwardNorm: await norm(`${name}.feed_forward_norm`),
      gateUp: await adapted(`${name}.gate_up`, 2 * feedForward, width),
      down: await adapted(`${name}.down`, width, feedForward),
    };
  }

  try {
    const feelings = await stream.floats('feelings', FEELINGS.length, width);
    const [lastNorm, table] = [await norm('norm'), await joinWords(stream, config)];
    const layers: Layer[] = [];
    for (const index of range(config.layers)) layers.push(await layer(`layers.${index}`));
    // Last, because it stays on the backend for good.
    const { embedding: words, linear: logits } = ops.tiedEmbedding(table);
    release(table.values);
    return { words, feelings, layers, norm: lastNorm, logits };
  } catch (error) {
    tf.dispose(made);
    throw error;
  }
}
