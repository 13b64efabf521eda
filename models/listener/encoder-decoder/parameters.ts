/** The encoder-decoder's weights, laid out by layer and moved to a backend. */
import * as tf from '@tensorflow/tfjs';
import { at, range, sum } from '../../../common/arrays';
import { FEELINGS } from '../../../common/labels';
import type {
  Blend,
  Embedding,
  Linear,
  RmsNorm,
  Ops,
  QuantisedMatrix,
  RelativeTerms,
} from '../../ops/ops';
import { release } from '../../../common/release';
import type { Weights } from '../../weights/load';
import type { EncoderDecoderConfig } from './entry';

export interface SelfAttention {
  norm: RmsNorm;
  queryKeyValue: Linear; // W to 3 * H * D
  output: Linear; // H * D to W
  distanceBias: tf.Tensor; // [2 * maxDistance + 1, H], shared by a stack's layers
  relative: RelativeTerms;
}

export interface CrossAttention {
  norm: RmsNorm;
  query: Linear; // W to H * D
  keyValue: Linear; // W to 2 * H * D
  output: Linear; // H * D to W
  ageBias: tf.Tensor; // [maxAge + 1, H]
}

export interface FeedForward {
  norm: RmsNorm;
  gateUp: Linear; // W to twice the feed-forward width
  down: Linear;
}

interface Layer {
  attention: SelfAttention;
  feedForward: FeedForward;
}

export interface Parameters {
  words: Embedding;
  /** [34, W], times s: a row for each feeling, then one for the listener's own voice. */
  feelings: Float32Array;
  /** Goel et al. leave the normalised input at a mean of 0 and a deviation of 1. */
  inputScale: Pick<Blend, 'affine'>;
  encoder: Layer[];
  encoderNorm: RmsNorm;
  decoder: (Layer & { cross: CrossAttention })[];
  decoderNorm: RmsNorm;
  logits: Linear; // W to V
}

/** R for each signed distance: [2 * maxDistance + 1, sinusoidWidth]. */
function sinusoid({ maxDistance, sinusoidWidth }: EncoderDecoderConfig): tf.Tensor {
  const rates = range(sinusoidWidth / 2).map((i) => 10_000 ** ((-2 * i) / sinusoidWidth));
  return tf.tensor(
    range(2 * maxDistance + 1, -maxDistance).map((distance) => [
      ...rates.map((rate) => Math.sin(distance * rate)),
      ...rates.map((rate) => Math.cos(distance * rate)),
    ]),
  );
}

/** Matrices that take the same input as one, so that a single kernel multiplies by them all. */
function stacked(...matrices: QuantisedMatrix[]): QuantisedMatrix {
  const rows = sum(matrices.map((matrix) => matrix.rows));
  const { columns } = at(matrices, 0);
  const [values, scales] = [new Int8Array(rows * columns), new Float32Array(rows)];
  let row = 0;
  for (const matrix of matrices) {
    values.set(matrix.values, row * columns);
    scales.set(matrix.scales, row);
    row += matrix.rows;
  }
  return { rows, columns, values, scales };
}

export function loadParameters(
  ops: Ops,
  config: EncoderDecoderConfig,
  weights: Weights,
): Parameters {
  const { vocabulary, width, heads, headWidth, feedForward, epsilon } = config;
  const inner = heads * headWidth;
  const distances = sinusoid(config);

  const tensor = (name: string, ...shape: number[]): tf.Tensor =>
    tf.tensor(weights.floats(name, ...shape), shape);
  const linear = (name: string, rows: number, columns = width): Linear =>
    ops.linear(weights.matrix(name, rows, columns));
  const norm = (name: string): RmsNorm => ({ gain: tensor(`${name}.norm.weight`, width), epsilon });

  const joint = (...parts: [name: string, rows: number][]): Linear => {
    const matrix = stacked(...parts.map(([name, rows]) => weights.matrix(name, rows, width)));
    const joined = ops.linear(matrix);
    release(matrix.values);
    return joined;
  };
  const filled = (value: number): tf.Tensor => tf.tensor(new Float32Array(width).fill(value));

  const cross = (name: string): CrossAttention => ({
    norm: norm(name),
    query: linear(`${name}.query`, inner),
    keyValue: linear(`${name}.key_value`, 2 * inner),
    output: linear(`${name}.output`, width, inner),
    ageBias: tensor(`${name}.age_bias`, config.maxAge + 1, heads),
  });

  const relative = (name: string): RelativeTerms => ({
    queryBiases: tf.tensor([
      [...weights.floats(`${name}.content_bias`, heads, headWidth)],
      [...weights.floats(`${name}.position_bias`, heads, headWidth)],
    ]),
    table: linear(`${name}.position`, inner, config.sinusoidWidth)(distances),
  });

  function layers(stack: string): Layer[] {
    const distanceBias = tensor(`${stack}.distance_bias`, 2 * config.maxDistance + 1, heads);
    return range(config.layers).map((layer) => {
      const [attention, dense] = [`${stack}.attention.${layer}`, `${stack}.feed_forward.${layer}`];
      return {
        attention: {
          norm: norm(attention),
          queryKeyValue: joint(
            [`${attention}.query`, inner],
            [`${attention}.key_value`, 2 * inner],
          ),
          output: linear(`${attention}.output`, width, inner),
          distanceBias,
          relative: relative(attention),
        },
        feedForward: {
          norm: norm(dense),
          gateUp: joint([`${dense}.gate`, feedForward], [`${dense}.up`, feedForward]),
          down: linear(`${dense}.down`, width, feedForward),
        },
      };
    });
  }

  const [scale = 1] = weights.floats('feeling_scale', 1);
  const parameters: Parameters = {
    words: ops.embedding(weights.matrix('words', vocabulary, width)),
    feelings: weights.floats('feelings', FEELINGS.length + 1, width).map((value) => scale * value),
    inputScale: config.plainNorm ? { affine: { gain: filled(1), bias: filled(0) } } : {},
    encoder: layers('encoder'),
    encoderNorm: norm('encoder'),
    decoder: layers('decoder').map((layer, index) => ({
      ...layer,
      cross: cross(`decoder.cross.${index}`),
    })),
    decoderNorm: norm('decoder'),
    logits: linear('logits', vocabulary),
  };
  distances.dispose();
  return parameters;
}
