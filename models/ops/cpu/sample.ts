/** The twins of `sample.wgsl` and `score.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../../common/arrays';
import { END, sizeOf, SPECIAL_TOKENS, type Ops, type Sampling } from '../ops';
import type { Heap } from './heap';

/** The tokens that may not follow `written`, which begins with START. */
function banned(written: number[], { noRepeat, minTokens }: Sampling): number[] {
  const tokens = range(SPECIAL_TOKENS).filter((t) => t !== END || written.length <= minTokens);
  for (let next = noRepeat - 1; next < written.length; next++) {
    const sameLeadIn = range(noRepeat - 1, 1).every(
      (back) => written[next - back] === written[written.length - back],
    );
    if (sameLeadIn) tokens.push(written[next]!);
  }
  return tokens;
}

export function tokenKernels(heap: Heap): Pick<Ops, 'sample' | 'score'> {
  const { assembly } = heap;

  /** A row of logits in place, with the log of its softmax's divisor. */
  function rowOf(logits: tf.Tensor, row: number): [values: Float32Array, normaliser: number] {
    const [, vocabulary] = sizeOf(logits);
    const values = heap.view(logits).subarray(row * vocabulary, (row + 1) * vocabulary);
    return [values as Float32Array, assembly.logSumExp(values.byteOffset, vocabulary)];
  }

  return {
    sample(logits, draft, ends, sampling) {
      const { lanes } = draft;
      const { temperature, minP } = sampling;
      const [written, places] = [heap.view(draft.written), heap.view(ends.places)];
      for (const end of range(ends.tokens.size)) {
        const [position, row] = [places[2 * end]!, places[2 * end + 1]!];
        const lane = range(position + 1).map(
          (step) => written[2 * (step * lanes + (row % lanes))]!,
        );
        const [scores, normaliser] = rowOf(logits, end);

        const hidden = banned(lane, sampling).map((token) => [token, scores[token]!] as const);
        for (const [token] of hidden) scores[token] = -Infinity;
        const noise = heap.view(draft.noise)[row]!;
        const drawn = assembly.draw(scores.byteOffset, scores.length, noise, temperature, minP);
        for (const [token, score] of hidden) scores[token] = score;

        const chosen = drawn < 0 ? END : drawn;
        written.set([chosen, scores[chosen]! - normaliser], 2 * (row + lanes));
        places.set([position + 1, row + lanes], 2 * end);
        heap.view(ends.tokens)[end] = chosen;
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
