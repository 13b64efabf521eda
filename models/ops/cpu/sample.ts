/** The CPU's `sample.wgsl` and `score.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../../common/arrays';
import { sizeOf, type Ops } from '../ops';
import type { ReplyTokens, Sampling } from '../sampling';
import type { Heap } from './heap';

/** The tokens that may not follow `written`, whose first item stands for the reply's start. */
function banned(written: number[], ids: ReplyTokens, { noRepeat, minTokens }: Sampling): number[] {
  const mayEnd = written.length > minTokens;
  const tokens = [ids.start, ...range(ids.special).filter((id) => id !== ids.end || !mayEnd)];
  for (let next = noRepeat - 1; next < written.length; next++) {
    const sameLeadIn = range(noRepeat - 1, 1).every(
      (back) => written[next - back] === written[written.length - back],
    );
    if (sameLeadIn) tokens.push(written[next]!);
  }
  return tokens;
}

export function tokenKernels(heap: Heap): Pick<Ops, 'sample' | 'score'> {
  /** A row of logits in place, with the log of its softmax's divisor. */
  function rowOf(logits: tf.Tensor, row: number): [values: Float32Array, normaliser: number] {
    const [, length] = sizeOf(logits);
    const values = heap.view(logits).subarray(row * length, (row + 1) * length);
    return [values as Float32Array, heap.run('logSumExp', { logits: values.byteOffset, length })];
  }

  return {
    sample(logits, generation, active, sampling) {
      const { batchSize, tokens: ids } = generation;
      const { temperature, minP } = sampling;
      const [written, slots] = [heap.view(generation.written), heap.view(active.slots)];
      for (const index of range(active.tokens.size)) {
        const [position, row] = [slots[2 * index]!, slots[2 * index + 1]!];
        const sequence = range(position + 1).map(
          (step) => written[2 * (step * batchSize + (row % batchSize))]!,
        );
        const [scores, normaliser] = rowOf(logits, index);

        const hidden = banned(sequence, ids, sampling).map((id) => [id, scores[id]!] as const);
        for (const [token] of hidden) scores[token] = -Infinity;
        const drawn = heap.run('draw', {
          logits: scores.byteOffset,
          length: scores.length,
          noise: heap.view(generation.noise)[row],
          temperature,
          minP,
        });
        for (const [token, score] of hidden) scores[token] = score;

        const chosen = drawn < 0 ? ids.end : drawn;
        written.set([chosen, scores[chosen]! - normaliser], 2 * (row + batchSize));
        slots.set([position + 1, row + batchSize], 2 * index);
        heap.view(active.tokens)[index] = chosen;
      }
    },

    score(logits, targets) {
      const scores = Float32Array.from(heap.view(targets), (target, token) => {
        const [row, normaliser] = rowOf(logits, token);
        return row[target]! - normaliser;
      });
      return tf.tensor(scores, [scores.length, 1]);
    },
  };
}
