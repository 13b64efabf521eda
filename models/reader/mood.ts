/** Feelings across a conversation. Training does the same in `mood.py`. */
import { sum } from '../../common/arrays';
import { byLabel, FEELINGS, type Feelings } from '../../common/labels';

/** Every feeling keeps this much prior weight, so that a clear change of mood is believed. */
const OPENNESS = 0.05;
/** The share of a neutral message, such as "yeah", that is taken to mean "as before". */
const LINGER = 0.6;

/** Reads a message in the light of the earlier ones: their feelings are the prior for its own. */
export function follow(before: Feelings | undefined, reading: Feelings): Feelings {
  if (!before) return reading;
  const { neutral } = reading;
  const felt = byLabel(FEELINGS, (label) =>
    label === 'neutral' ? 0 : reading[label] * (OPENNESS + before[label]),
  );
  const total = Math.max(sum(Object.values(felt)), 1e-30);
  return byLabel(
    FEELINGS,
    (label) =>
      (felt[label] / total) * (1 - neutral) +
      neutral * (LINGER * before[label] + (label === 'neutral' ? 1 - LINGER : 0)),
  );
}
