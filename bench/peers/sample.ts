/** Attune's rule for drawing a token, on the host, where neither peer has an op for it. */
import { range } from '../../common/arrays';
import { END, SPECIAL_TOKENS, type Sampling } from '../../models/ops/ops';

/** Draws the token after `written`, which begins with START. The banned have their probabilities zeroed. */
export function sample(
  probabilities: Float32Array,
  written: number[],
  noise: number,
  { temperature, minP, noRepeat, minTokens }: Sampling,
): number {
  for (const token of range(SPECIAL_TOKENS)) {
    if (token !== END || written.length <= minTokens) probabilities[token] = 0;
  }
  const leadIn = written.slice(written.length - noRepeat + 1);
  for (let next = leadIn.length; next < written.length && next >= noRepeat - 1; next++) {
    const isRepeat = leadIn.every((token, i) => written[next - leadIn.length + i] === token);
    if (isRepeat) probabilities[written[next]!] = 0;
  }

  const vocabulary = probabilities.length;
  let largest = 0;
  for (let token = 0; token < vocabulary; token++) {
    if (probabilities[token]! > largest) largest = probabilities[token]!;
  }
  const least = largest * minP ** temperature;
  const likely: { token: number; upTo: number }[] = [];
  let total = 0;
  for (let token = 0; token < vocabulary; token++) {
    if (probabilities[token]! < least) continue;
    total += (probabilities[token]! / largest) ** (1 / temperature);
    likely.push({ token, upTo: total });
  }
  return likely.find(({ upTo }) => upTo > noise * total)?.token ?? END;
}
