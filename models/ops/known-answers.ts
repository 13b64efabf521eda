/** Catches a driver that compiles our kernels but computes them wrongly, before it is trusted. */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../arrays';
import type { Ops } from './ops';
import { seededInputs } from './seeded';
import { integers, newDraft, readAll } from './tensors';

/** The fingerprint of each op's output in `runEveryOp`. A test holds the portable twins to them. */
const KNOWN_ANSWERS = { embed: 0, normalise: 0, linear: 0, write: 0, attend: 0, sample: 0 };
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
  ops.write(cache, slots, projected);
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
  const draft = newDraft([0.2, 0.5, 0.8]);
  for (let step = 0; step < draft.noise.size; step++) {
    ops.sample(floats(1, 150), draft, { temperature: 0.1, minP: 0.3, noRepeat: 2, minTokens: 1 });
  }
  tf.dispose([draft.cursor, draft.last]);
  return [embedded, normed, projected, cache, attended, draft.tokens];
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
