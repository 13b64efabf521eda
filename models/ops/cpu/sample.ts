/** The twins of `sample.wgsl` and `score.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { logSumExp, range } from '../../arrays';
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

/** Overwrites `scores` with each token's weight. */
function draw(scores: Float32Array, noise: number, { temperature, minP }: Sampling): number {
  let largest = -Infinity;
  for (const score of scores) if (score > largest) largest = score;
  const least = largest + temperature * Math.log(minP);
  let total = 0;
  for (let token = 0; token < scores.length; token++) {
    const score = scores[token]!;
    total += scores[token] = score >= least ? Math.exp((score - largest) / temperature) : 0;
  }

  let chosen = END;
  for (let token = 0, left = noise * total; token < scores.length && left >= 0; token++) {
    if (scores[token]! > 0) chosen = token;
    left -= scores[token]!;
  }
  return chosen;
}

export function tokenKernels(heap: Heap): Pick<Ops, 'sample' | 'score'> {
  function rowOf(logits: tf.Tensor, row: number): Float32Array {
    const [, vocabulary] = sizeOf(logits);
    return heap.view(logits).subarray(row * vocabulary, (row + 1) * vocabulary) as Float32Array;
  }

  return {
    sample(logits, draft, sampling) {
      const [lanes] = sizeOf(logits);
      const [tokens, cursors] = [heap.view(draft.tokens), heap.view(draft.cursors)];
      for (const lane of range(lanes)) {
        const cursor = cursors[lane]!;
        const written = range(cursor + 1).map((step) => tokens[step * lanes + lane]!);
        const scores = rowOf(logits, lane).slice();
        for (const token of banned(written, sampling)) scores[token] = -Infinity;
        const chosen = draw(scores, heap.view(draft.noise)[cursor * lanes + lane]!, sampling);
        tokens[(cursor + 1) * lanes + lane] = heap.view(draft.last)[lane] = chosen;
        cursors[lane] = cursor + 1;
      }
    },

    score(logits, targets) {
      const scores = Float32Array.from(heap.view(targets), (target, token) => {
        const row = rowOf(logits, token);
        return row[target]! - logSumExp(row);
      });
      return tf.tensor(scores, [scores.length, 1]);
    },
  };
}
