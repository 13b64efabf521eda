/** The host side of the CPU's 8-bit product. */
import * as tf from '@tensorflow/tfjs';
import { ACTIVATIONS, outputsOf, sizeOf, type Linear, type QuantisedMatrix } from '../ops';
import { shapeOf, type VariantChoices } from '../variants';
import type { Heap } from './heap';
import { writeRows } from './kernels';

/** Relaxed SIMD's dot product is one instruction on Arm and with AVX-VNNI, and three elsewhere. */
export const LINEAR_VARIANTS = { plain: 'simd', relaxed: 'relaxed-simd' };

/** A product takes this many at a time, so that its rounded input stays in the processor's cache. */
export const MOST_TOKENS = 32;

const roundUp = (count: number, multiple: number): number => multiple * Math.ceil(count / multiple);

export interface PackedMatrix {
  rows: number;
  columns: number;
  /** Bytes: [rows / 4, columns / 16, 4 rows, 16 columns], padded to fit. */
  weights: tf.Tensor;
  rowSums: tf.Tensor;
  scales: tf.Tensor;
}

function bytesOf(heap: Heap, tensor: tf.Tensor): Int8Array {
  const { buffer, byteOffset, byteLength } = heap.view(tensor);
  return new Int8Array(buffer, byteOffset, byteLength);
}

export function pack(heap: Heap, matrix: QuantisedMatrix): PackedMatrix {
  const { rows, columns, values } = matrix;
  const stride = roundUp(columns, 16);
  const weights = tf.keep(heap.allocate([roundUp(rows, 4), stride / 4]));
  const rowSums = tf.keep(heap.allocate([rows]));
  const bytes = bytesOf(heap, weights);
  if (stride === columns) {
    bytes.set(values);
  } else {
    bytes.fill(0);
    for (let row = 0; row < rows; row++) {
      bytes.set(values.subarray(row * columns, (row + 1) * columns), row * stride);
    }
  }
  heap.run('pack', { weights, sums: rowSums, rows, stride });
  return { rows, columns, weights, rowSums, scales: tf.keep(tf.tensor(matrix.scales)) };
}

/** Sets `target` to a row's real values. */
export function readRow(heap: Heap, matrix: PackedMatrix, row: number, target: Float32Array): void {
  const bytes = bytesOf(heap, matrix.weights);
  const start = (row & ~3) * roundUp(matrix.columns, 16) + 16 * (row & 3);
  const scale = heap.view(matrix.scales)[row]!;
  for (let i = 0; i < target.length; i++)
    target[i] = bytes[start + 4 * (i & ~15) + (i & 15)]! * scale;
}

export function linearOf(
  heap: Heap,
  choices: Readonly<VariantChoices>,
  matrix: PackedMatrix,
  biasValues?: Float32Array,
): Linear {
  const bias = biasValues && tf.keep(tf.tensor(biasValues));
  return (x, fused = {}) => {
    const { norm, activation, plus, into } = fused;
    const [tokens] = sizeOf(x);
    const output = heap.allocate([tokens, outputsOf(matrix.rows, fused)]);
    for (let first = 0; first < tokens; first += MOST_TOKENS) {
      heap.run('linear', {
        ...matrix,
        output: heap.rowOf(output, first),
        input: heap.rowOf(x, first),
        bias,
        gain: norm?.gain,
        plus: plus && heap.rowOf(plus, first),
        tokens: Math.min(MOST_TOKENS, tokens - first),
        activation: ACTIVATIONS.indexOf(activation),
        inHalves: choices.linear[shapeOf(tokens)] === LINEAR_VARIANTS.relaxed,
        epsilon: norm?.epsilon,
      });
    }
    if (into) writeRows(heap, into.cache, into.slots, output);
    return output;
  };
}
