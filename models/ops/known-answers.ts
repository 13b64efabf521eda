/** Catches a driver that compiles our kernels but computes them wrongly, before it is trusted. */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../../common/arrays';
import { START, type Ops } from './ops';
import { seededInputs } from './seeded';
import { integers, newDraft, newEnds, places, readAll } from './tensors';

/** The fingerprint of each op's output in `runEveryOp`. A test holds the portable twins to them. */
const KNOWN_ANSWERS = {
  embed: 7.749,
  normalise: -18.852,
  linear: 0.142,
  'one-token linear': 2.53,
  'many-token linear': 1.485,
  write: -19.905,
  attend: 0.331,
  sample: 84.64,
  score: -8.674,
  lstm: 1.085,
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
  const cache = tf.variable(floats(keys, 2 * width));
  const slots = places(range(tokens, keys - tokens).map((i) => [i, i]));
  const projected = ops.linear(matrix(4 * width, width))(normed, {
    norm: { gain: floats(width), epsilon: 9 }, // which keeps the outputs near 1
    activation: 'gated',
    plus: floats(tokens, 2 * width),
    into: { cache, places: slots },
  });
  ops.write(cache, places([[0, 5]]), floats(1, 2 * width));
  // The linear kernel has other shapes for one token and for many.
  const linear = ops.linear(matrix(5, width));
  const shaped = [linear(floats(1, width)), linear(floats(11, width), { activation: 'gelu' })];
  const attended = ops.attend({
    queries: normed,
    keysValues: cache,
    heads: 2,
    scale: 0.2,
    distances: {
      queryPlaces: slots,
      keyPlaces: places(range(keys).map((i) => [i, i])),
      lanes: 1,
      first: -4,
      bias: floats(distances, 2),
      relative: { queryBiases: floats(2, width), table: floats(distances, width) },
      causal: true,
    },
  });
  const draft = newDraft([0.2, 0.5, 0.8, 0.4, 0.9, 0.1], 2);
  const ends = newEnds(draft, 0, [
    [0, START],
    [1, START],
  ]);
  const sampling = { temperature: 0.1, minP: 0.3, noRepeat: 2, minTokens: 1 };
  for (let step = 0; step < 3; step++) ops.sample(floats(2, 150), draft, ends, sampling);
  const scored = ops.score(floats(2, 150), ends.tokens);
  tf.dispose([ends.tokens, ends.places]);
  const { hidden } = ops.lstm(floats(2, 4 * width), 1, floats(1, 4 * width), floats(1, width));
  return [embedded, normed, projected, ...shaped, cache, attended, draft.written, scored, hidden];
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
