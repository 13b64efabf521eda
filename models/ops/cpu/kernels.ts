/** The host side of the twins that work on the heap in place. */
import * as tf from '@tensorflow/tfjs';
import { lanesOf, sizeOf, type Ops, type QuantisedMatrix } from '../ops';
import type { Heap } from './heap';

/** The rows, each padded with zeros to `stride` bytes. */
function pack({ rows, columns, values }: QuantisedMatrix, stride: number): tf.Tensor {
  const bytes = new Int8Array(rows * stride);
  for (let row = 0; row < rows; row++) {
    bytes.set(values.subarray(row * columns, (row + 1) * columns), row * stride);
  }
  return tf.tensor(new Int32Array(bytes.buffer), [rows, stride / 4], 'int32');
}

export function heapKernels(heap: Heap): Pick<Ops, 'linear' | 'attend' | 'write'> {
  const addresses = (...tensors: (tf.Tensor | undefined)[]): number[] =>
    tensors.map((tensor) => heap.addressOf(tensor));

  return {
    linear(matrix, biasValues) {
      const { rows, columns } = matrix;
      const stride = 8 * Math.ceil(columns / 8);
      const stored = [tf.keep(pack(matrix, stride)), tf.keep(tf.tensor(matrix.scales))];
      const bias = biasValues && tf.keep(tf.tensor(biasValues));
      return (x, { gelu = false, times, plus } = {}) => {
        const [tokens] = sizeOf(x);
        const output = heap.allocate([tokens, rows]);
        const sizes = [tokens, rows, columns, stride, Number(gelu)];
        heap.assembly.linear(...addresses(output, x, ...stored, bias, times, plus), ...sizes);
        return output;
      };
    },

    attend(attention) {
      const { queries, keysValues, heads, scale, distances } = attention;
      const [tokens, inner] = sizeOf(queries);
      const lanes = lanesOf(attention);
      const output = heap.allocate([tokens, inner]);
      const { queryPositions, keyPositions, first = 0, bias, relative, causal } = distances ?? {};
      heap.assembly.attend(
        ...addresses(output, queries, keysValues, queryPositions, keyPositions, bias),
        ...addresses(relative?.queryBiases, relative?.table),
        ...[tokens, sizeOf(keysValues)[0] / lanes, lanes, heads, inner / heads],
        ...[bias ? sizeOf(bias)[0] : 0, first, Number(causal ?? false), scale],
      );
      return output;
    },

    write(cache, positions, rows, lanes) {
      const [, width] = sizeOf(rows);
      const [values, fresh] = [heap.view(cache), heap.view(rows)];
      heap.view(positions).forEach((position, token) => {
        const slot = position * lanes + (token % lanes);
        values.set(fresh.subarray(token * width, (token + 1) * width), slot * width);
      });
    },
  };
}
