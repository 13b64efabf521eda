// The passes over a whole vocabulary that sampling and scoring make.

import { get, getFour, largestLane, sumLanes, weigh } from './floats';

function largestOf(logits: usize, length: i32): f32 {
  let fours = f32x4.splat(-Infinity);
  let i = 0;
  for (; i + 4 <= length; i += 4) fours = f32x4.pmax(fours, getFour(logits, i));
  let largest = largestLane(fours);
  for (; i < length; i++) largest = max(largest, get(logits, i));
  return largest;
}

export function logSumExp(logits: usize, length: i32): f32 {
  const largest = largestOf(logits, length);
  let fours = f32x4.splat(0);
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    fours = f32x4.add(fours, weigh(getFour(logits, i), f32x4.splat(largest)));
  }
  let total = sumLanes(fours);
  for (; i < length; i++) total += Mathf.exp(get(logits, i) - largest);
  return largest + Mathf.log(total);
}

/** The first token from `token` on with a logit of at least `least`, or else `length`. */
function nextLikely(logits: usize, length: i32, token: i32, least: f32): i32 {
  const floor = f32x4.splat(least);
  while (token < length && !v128.any_true(f32x4.ge(getFour(logits, token), floor))) token += 4;
  while (token < length && !(get(logits, token) >= least)) token++;
  return min(token, length);
}

/** Min-p sampling: the token at `noise` along the cumulative weights, or -1 if none can be drawn. */
export function draw(logits: usize, length: i32, noise: f64, temperature: f32, minP: f32): i32 {
  const largest = largestOf(logits, length);
  const least = max(largest + temperature * Mathf.log(minP), -f32.MAX_VALUE);
  const first = nextLikely(logits, length, 0, least);

  let total: f64 = 0;
  for (let token = first; token < length; token = nextLikely(logits, length, token + 1, least)) {
    total += Mathf.exp((get(logits, token) - largest) / temperature);
  }
  let chosen = -1;
  let left = noise * total;
  for (let token = first; token < length && left >= 0;) {
    chosen = token;
    left -= Mathf.exp((get(logits, token) - largest) / temperature);
    token = nextLikely(logits, length, token + 1, least);
  }
  return chosen;
}
