/** Finds the variant of the linear kernel that is quickest on this device, for each shape. */
import * as tf from '@tensorflow/tfjs';
import { at } from '../../common/arrays';
import { checkKnownAnswers } from './known-answers';
import { onlyVariant, SHAPES, type Ops, type Shape, type Tuning } from './ops';
import { seededInputs } from './seeded';

/** A timing lasts at least this long, since browsers blur their clocks. */
const SHORTEST_MS = 8;
const ROUNDS = 3;
/** A read that takes longer waits on a timer, as in Firefox, which would drown the differences. */
const SLOWEST_READ_MS = 20;
/** The first variant stays unless another takes less than this share of its time. */
const CLEARLY = 0.9;

/** Leaves the ops on their first variant. One that gives wrong answers is never chosen. */
export async function timeVariants(ops: Ops): Promise<Tuning> {
  const first = at(ops.variants, 0);
  const tuning = onlyVariant(first);
  if (ops.variants.length === 1) return tuning;
  const reading = await readingMs(ops);
  if (reading > SLOWEST_READ_MS) return tuning;

  const { floats, matrix } = seededInputs(1);
  const linear = ops.linear(matrix(512, 512));
  const least: Partial<Record<Shape, number>> = {};
  for (const variant of ops.variants) {
    if (!(await tryTuning(ops, onlyVariant(variant)))) continue;
    for (const [shape, tokens] of Object.entries(SHAPES) as [Shape, number][]) {
      const x = floats(tokens, 512);
      const ms = await timeStep(ops, () => void linear(x), reading).finally(() => {
        x.dispose();
      });
      if (ms >= CLEARLY * (least[shape] ?? Infinity)) continue;
      least[shape] = ms;
      tuning[shape] = variant;
    }
  }
  await ops.tune(onlyVariant(first));
  // A device that was lost meanwhile must not pass for one on which the first variant won.
  await checkKnownAnswers(ops);
  return tuning;
}

/** Turns to a tuning if it gives the known answers, and otherwise back to the first variant. */
export async function tryTuning(ops: Ops, tuning: Tuning): Promise<boolean> {
  try {
    await ops.tune(tuning);
    await checkKnownAnswers(ops);
    return true;
  } catch {
    await ops.tune(onlyVariant(at(ops.variants, 0)));
    return false;
  }
}

/** The milliseconds that it takes just to read a result. */
async function readingMs(ops: Ops): Promise<number> {
  const marker = tf.tensor([0]);
  let least = Infinity;
  try {
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      await ops.read(marker);
      least = Math.min(least, performance.now() - start);
    }
    return least;
  } finally {
    marker.dispose();
  }
}

/** The milliseconds for one step, less those of `reading` its result. */
async function timeStep(ops: Ops, step: () => void, reading: number): Promise<number> {
  const recording = ops.record(step);
  const marker = tf.tensor([0]);
  const time = async (times: number): Promise<number> => {
    const start = performance.now();
    recording.replay(times);
    await ops.read(marker);
    return performance.now() - start;
  };
  try {
    await time(1);
    let times = 1;
    while ((await time(times)) < reading + SHORTEST_MS) times *= 4;
    let least = Infinity;
    for (let round = 0; round < ROUNDS; round++) least = Math.min(least, await time(times));
    return (least - reading) / times;
  } finally {
    recording.dispose();
    marker.dispose();
  }
}
