/** The host side of the twins that work on the heap in place. */
import * as tf from '@tensorflow/tfjs';
import { ACTIVATIONS, keysOf, outputsOf, shapeOf, sizeOf } from '../ops';
import type { Ops, QuantisedMatrix, Tuning } from '../ops';
import type { Heap } from './heap';

/** Relaxed SIMD's dot product is one instruction on Arm and with AVX-VNNI, and three elsewhere. */
export const VARIANTS = { plain: 'simd', relaxed: 'relaxed-simd' };

/** The linear kernel takes this many at a time, so that their sums take little room. */
const MOST_TOKENS = 32;

const roundUp = (count: number, multiple: number): number => multiple * Math.ceil(count / multiple);

type Kernels = Pick<Ops, 'linear' | 'normalise' | 'attend' | 'write'>;

export function heapKernels(heap: Heap, tuning: Readonly<Tuning>): Kernels {
  const addresses = (...tensors: (tf.Tensor | undefined)[]): number[] =>
    tensors.map((tensor) => heap.addressOf(tensor));

  const rowOf = (matrix: tf.Tensor, row: number): number =>
    heap.addressOf(matrix) + 4 * row * sizeOf(matrix)[1];

  /** The matrix, padded as the kernel wants it, then its rows' sums and scales. */
  function store({ rows, columns, values, scales }: QuantisedMatrix): tf.Tensor[] {
    const stride = roundUp(columns, 16);
    const [packed, sums] = [heap.allocate([roundUp(rows, 4), stride / 4]), heap.allocate([rows])];
    const { buffer, byteOffset, byteLength } = heap.view(packed);
    const bytes = new Int8Array(buffer, byteOffset, byteLength);
    if (stride === columns) {
      bytes.set(values);
    } else {
      bytes.fill(0);
      for (let row = 0; row < rows; row++) {
        bytes.set(values.subarray(row * columns, (row + 1) * columns), row * stride);
      }
    }
    heap.assembly.pack(...addresses(packed, sums), rows, stride);
    return [packed, sums, tf.tensor(scales)];
  }

  /** Copies the end of each row, as much of it as the cache is wide. */
  function write(cache: tf.Variable, places: tf.Tensor, rows: tf.Tensor): void {
    const [[, width], [tokens, stride]] = [sizeOf(cache), sizeOf(rows)];
    const [values, where, fresh] = [heap.view(cache), heap.view(places), heap.view(rows)];
    for (let token = 0, end = stride; token < tokens; token++, end += stride) {
      values.set(fresh.subarray(end - width, end), where[2 * token + 1]! * width);
    }
  }

  return {
    write,

    linear(matrix, biasValues) {
      const { rows, columns } = matrix;
      const bias = biasValues && tf.keep(tf.tensor(biasValues));
      const stored = addresses(...store(matrix).map(tf.keep), bias);
      return (x, fused = {}) => {
        const { norm, activation, plus, into } = fused;
        const [tokens] = sizeOf(x);
        const output = heap.allocate([tokens, outputsOf(rows, fused)]);
        const isRelaxed = tuning[shapeOf(tokens)] === VARIANTS.relaxed;
        for (let first = 0; first < tokens; first += MOST_TOKENS) {
          heap.assembly.linear(
            ...[rowOf(output, first), rowOf(x, first), ...stored],
            ...[heap.addressOf(norm?.gain), plus ? rowOf(plus, first) : 0],
            ...[Math.min(MOST_TOKENS, tokens - first), rows, columns],
            ...[ACTIVATIONS.indexOf(activation), Number(isRelaxed), norm?.epsilon ?? 0],
          );
        }
        if (into) write(into.cache, into.places, output);
        return output;
      };
    },

    normalise(x, { gain, bias, epsilon }) {
      const output = heap.allocate(x.shape);
      heap.assembly.normalise(...addresses(output, x, gain, bias), ...sizeOf(x), epsilon);
      return output;
    },

    attend(attention) {
      const { queries, keysValues, heads, scale, distances } = attention;
      const [tokens, stride] = sizeOf(queries);
      const inner = sizeOf(keysValues)[1] / 2;
      const output = heap.allocate([tokens, inner]);
      const { queryPlaces, keyPlaces, lanes = 1, first = 0, bias, relative } = distances ?? {};
      heap.assembly.attend(
        ...addresses(output, queries, keysValues, queryPlaces, keyPlaces, bias),
        ...addresses(relative?.queryBiases, relative?.table),
        ...[tokens, stride, keysOf(attention), lanes, heads, inner / heads],
        ...[bias ? sizeOf(bias)[0] : 0, first, Number(distances?.causal ?? false), scale],
      );
      return output;
    },
  };
}
