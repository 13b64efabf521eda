/** The host side of the CPU's normalisation and attention, and its writes to a cache. */
import type * as tf from '@tensorflow/tfjs';
import { keysOf, sizeOf, type Ops } from '../ops';
import type { Heap } from './heap';

/** Copies the end of each row, as much of it as the cache is wide. */
export function writeRows(heap: Heap, cache: tf.Variable, slots: tf.Tensor, rows: tf.Tensor): void {
  const [[, width], [tokens, stride]] = [sizeOf(cache), sizeOf(rows)];
  const [values, where, fresh] = [heap.view(cache), heap.view(slots), heap.view(rows)];
  for (let token = 0, end = stride; token < tokens; token++, end += stride) {
    values.set(fresh.subarray(end - width, end), where[2 * token + 1]! * width);
  }
}

export function heapKernels(heap: Heap): Pick<Ops, 'normalise' | 'attend' | 'write'> {
  return {
    write(cache, slots, rows) {
      writeRows(heap, cache, slots, rows);
    },

    normalise(input, { gain, bias, epsilon }) {
      const [tokens, width] = sizeOf(input);
      const output = heap.allocate([tokens, width]);
      heap.run('normalise', { output, input, gain, bias, tokens, width, epsilon });
      return output;
    },

    attend(attention) {
      const { queries, keysValues, heads, scale, distances } = attention;
      const [tokens, queryStride] = sizeOf(queries);
      const inner = sizeOf(keysValues)[1] / 2;
      const output = heap.allocate([tokens, inner]);
      heap.run('attend', {
        output,
        queries,
        keysValues,
        querySlots: distances?.querySlots,
        keySlots: distances?.keySlots,
        bias: distances?.bias,
        queryBiases: distances?.relative?.queryBiases,
        table: distances?.relative?.table,
        tokens,
        queryStride,
        keys: keysOf(attention),
        batchSize: distances?.batchSize ?? 1,
        headCount: heads,
        headWidth: inner / heads,
        distanceCount: distances && sizeOf(distances.bias)[0],
        first: distances?.first,
        causal: distances?.causal,
        scale,
      });
      return output;
    },
  };
}
