/** The host side of `linear.wgsl` and `embed.wgsl`, which read the same layout of an 8-bit matrix. */
import * as tf from '@tensorflow/tfjs';
import { release } from '../../../common/release';
import { ACTIVATIONS, outputsOf, sizeOf } from '../ops';
import type { Embedding, Linear, Ops, QuantisedMatrix } from '../ops';
import embedSource from './embed.wgsl?raw';
import source from './linear.wgsl?raw';
import { THREADS, type Queue } from './queue';
import { shapedKernel, type Shaped } from './shaped';

const VARIANTS = { 'split-8': { source, split: 8 }, 'split-1': { source, split: 1 } };

interface PackedMatrix {
  rows: number;
  columns: number;
  /** Four columns to a word, laid out [columns / 4, rows] so that the threads' reads coalesce. */
  weights: tf.Tensor;
  byRow: tf.Tensor; // [rows, 2]: scale, bias
}

function pack(queue: Queue, matrix: QuantisedMatrix, bias?: Float32Array): PackedMatrix {
  const { rows, columns, values, scales } = matrix;
  const words = Math.ceil(columns / 4);
  const [packed, byRow] = [new Int32Array(words * rows), new Float32Array(2 * rows)];
  const line = new Int32Array(words);
  const lineBytes = new Int8Array(line.buffer);
  for (let row = 0; row < rows; row++) {
    lineBytes.set(values.subarray(row * columns, (row + 1) * columns));
    for (let word = 0; word < words; word++) packed[word * rows + row] = line[word]!;
    byRow[2 * row] = scales[row]!;
    byRow[2 * row + 1] = bias?.[row] ?? 0;
  }
  const weights = queue.resident(tf.tensor(packed, [words, rows], 'int32'));
  release(packed);
  return { rows, columns, weights, byRow: queue.resident(tf.tensor(byRow)) };
}

export async function compileLinear(
  queue: Queue,
  isSoftware: boolean,
): Promise<{ variants: Shaped; ops: Pick<Ops, 'linear' | 'embedding' | 'tiedEmbedding'> }> {
  // A software adapter takes many times as long with barriers.
  const variants = shapedKernel(queue, VARIANTS, isSoftware ? 'split-1' : 'split-8');
  const [embed] = await Promise.all([queue.compile(embedSource), variants.use()]);

  const linearOf =
    ({ rows, columns, weights, byRow }: PackedMatrix): Linear =>
    (input, fused = {}) => {
      const { norm, activation, plus, into } = fused;
      const [tokens] = sizeOf(input);
      const { kernel, split, tokensEach } = variants.forTokens(tokens);
      const outputs = outputsOf(rows, fused);
      const output = queue.buffers.allocate([tokens, outputs]);
      const [cache, slots] = [into?.cache, into?.slots];
      kernel({
        params: {
          tokens,
          rows,
          columns,
          outputs,
          activation: ACTIVATIONS.indexOf(activation),
          hasNorm: !!norm,
          hasPlus: !!plus,
          cacheWidth: cache ? sizeOf(cache)[1] : 0,
          epsilon: norm?.epsilon ?? 0,
        },
        tensors: { output, cache, input, weights, byRow, gain: norm?.gain, plus, slots },
        workgroups: [Math.ceil((outputs * split) / THREADS), Math.ceil(tokens / tokensEach)],
        cost: tokens * rows * columns,
      });
      return output;
    };

  const embeddingOf =
    ({ rows: vocabulary, columns: width, weights: table, byRow }: PackedMatrix): Embedding =>
    (ids, blend) => {
      const output = queue.buffers.allocate([ids.size, width]);
      const { addend, affine, epsilon = 0 } = blend ?? {};
      const addendRows = addend ? sizeOf(addend)[0] : 0;
      embed({
        params: { width, vocabulary, addendRows, affine: !!affine, epsilon },
        tensors: { output, ids, table, byRow, addend, gain: affine?.gain, bias: affine?.bias },
        workgroups: [ids.size, 1],
      });
      return output;
    };

  return {
    variants,
    ops: {
      linear: (matrix, bias) => linearOf(pack(queue, matrix, bias)),
      embedding: (table) => embeddingOf(pack(queue, table)),
      tiedEmbedding(table) {
        const packed = pack(queue, table);
        return { embedding: embeddingOf(packed), linear: linearOf(packed) };
      },
    },
  };
}
