/** Catches a driver that compiles our kernels but computes them wrongly, before it is trusted. */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../arrays';
import type { Ops } from './ops';
import { seededInputs } from './seeded';
import { integers, newDraft, readAll } from './tensors';

/** The fingerprint of each op's output in `runEveryOp`. A test holds the portable twins to them. */
const KNOWN_ANSWERS = {
  embed: 7.749,
  normalise: -18.852,
  linear: 22.944,
  write: -11.77,
  attend: 8.189,
  sample: -30.627,
  score: -9.027,
};
const TOLERANCE = 0.01;

/** A sum in which every value, and its place, counts. */
function fingerprint(values: Float32Array): number {
  return values.reduce((total, value, i) => total + value * Math.cos(i), 0);
}

function runEveryOp(ops: Ops): tf.Tensor[] {
  const { floats, matrix } = seededInputs(1);
  const [tokens, width, keys, distances] = [3, 70, 67, 9];
  const epsilon = 1e-6;

  const blend = { addend: floats(1, width), epsilon };
  const embedded = ops.embedding(matrix(5, width))(integers([4, 0, 2]), blend);
  const normed = ops.normalise(embedded, { gain: floats(width), bias: floats(width), epsilon });
  const projected = ops.linear(matrix(2 * width, width))(normed, { gelu: true });
  const cache = tf.variable(floats(keys, 2 * width));
  const slots = integers(range(tokens, keys - tokens));
  ops.write(cache, slots, projected, 1);
  const attended = ops.attend({
    queries: normed,
    keysValues: cache,
    heads: 2,
    scale: 0.2,
    distances: {
      queryPositions: slots,
      keyPositions: integers(range(keys)),
      first: -4,
      bias: floats(distances, 2),
      relative: { queryBiases: floats(2, width), table: floats(distances, width) },
      causal: true,
    },
  });
  const draft = newDraft([0.2, 0.5, 0.8, 0.4, 0.9, 0.1], 2);
  for (let step = 0; step < 3; step++) {
    ops.sample(floats(2, 150), draft, { temperature: 0.1, minP: 0.3, noRepeat: 2, minTokens: 1 });
  }
  const scored = ops.score(floats(2, 150), draft.last);
  tf.dispose([draft.cursors, draft.last]);
  return [embedded, normed, projected, cache, attended, draft.tokens, scored];
}

export async function checkKnownAnswers(ops: Ops): Promise<void> {
  const outputs = await readAll(ops, () => runEveryOp(ops));
  Object.entries(KNOWN_ANSWERS).forEach(([op, expected], index) => {
    const found = fingerprint(at(outputs, index));
    if (!(Math.abs(found - expected) <= TOLERANCE)) {
      throw new Error(`The ${op} kernel gave ${found} where ${expected} is the known answer.`);
    }
  });
}
