/** The twin of `sample.wgsl`. */
import type * as tf from '@tensorflow/tfjs';
import { range, sum } from '../../arrays';
import { END, SPECIAL_TOKENS, type Draft, type Sampling } from '../ops';
import { assign } from './write';

/** The tokens that may not follow `written`, which begins with START. */
function banned(written: Int32Array, { noRepeat, minTokens }: Sampling): number[] {
  const tokens = range(SPECIAL_TOKENS).filter((t) => t !== END || written.length <= minTokens);
  for (let next = noRepeat - 1; next < written.length; next++) {
    const sameLeadIn = range(noRepeat - 1, 1).every(
      (back) => written[next - back] === written[written.length - back],
    );
    if (sameLeadIn) tokens.push(written[next]!);
  }
  return tokens;
}

export function sample(logits: tf.Tensor, draft: Draft, sampling: Sampling): void {
  const tokens = draft.tokens.dataSync<'int32'>();
  const cursor = draft.cursor.dataSync()[0]!;
  const scores = logits.dataSync<'float32'>();
  for (const token of banned(tokens.subarray(0, cursor + 1), sampling)) scores[token] = -Infinity;

  const largest = scores.reduce((a, b) => Math.max(a, b));
  const weights = scores.map((score) => {
    const weight = Math.exp((score - largest) / sampling.temperature);
    return weight >= sampling.minP ? weight : 0;
  });

  let remaining = draft.noise.dataSync()[cursor]! * sum(weights);
  let chosen = END;
  for (let token = 0; token < weights.length && remaining >= 0; token++) {
    if (weights[token]! > 0) chosen = token;
    remaining -= weights[token]!;
  }

  tokens[cursor + 1] = chosen;
  assign(draft.tokens, tokens);
  assign(draft.last, [chosen]);
  assign(draft.cursor, [cursor + 1]);
}
