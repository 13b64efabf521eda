/** Finds the variant of each product that is quickest on this device, for each shape. */
import * as tf from '@tensorflow/tfjs';
import { BackendError } from '../../common/errors';
import { uploadFourBit } from './four-bit';
import { checkKnownAnswers } from './known-answers';
import type { Ops } from './ops';
import { seededInputs } from './seeded';
import { defaultVariants, onlyVariant, SHAPES, TIMED_KERNELS } from './variants';
import type { Shape, VariantChoices } from './variants';

/** A timing lasts at least this long, since browsers blur their clocks. */
const SHORTEST_MS = 8;
const ROUNDS = 3;
/** A read that takes longer waits on a timer, as in Firefox, which would drown the differences. */
const SLOWEST_READ_MS = 20;
/** An earlier variant stays unless another takes less than this share of its time. */
const CLEARLY = 0.9;
const COLUMNS = 512;

/** Leaves the ops on their first variants. One that gives wrong answers is never chosen. */
export async function timeVariants(ops: Ops): Promise<VariantChoices> {
  const choices = defaultVariants(ops.variants);
  const kernels = TIMED_KERNELS.filter(
    (kernel) => ops.variants[kernel].length > 1 && (kernel === 'linear' || ops.isDecoderPrepared()),
  );
  if (kernels.length === 0) return choices;
  const reading = await readingMs(ops);
  if (reading > SLOWEST_READ_MS) return choices;

  const { adapted, floats, matrix } = seededInputs(1);
  const fourBit = uploadFourBit(ops, ...adapted(2 * COLUMNS, COLUMNS, 16));
  const multiply = {
    linear: ops.linear(matrix(COLUMNS, COLUMNS)),
    linear4: (x: tf.Tensor) => ops.linear4(x, fourBit),
  };
  for (const kernel of kernels) {
    const least: Partial<Record<Shape, number>> = {};
    for (const variant of ops.variants[kernel]) {
      if (!(await tryVariants(ops, { [kernel]: onlyVariant(variant) }))) continue;
      for (const [shape, tokens] of Object.entries(SHAPES) as [Shape, number][]) {
        const x = floats(tokens, COLUMNS);
        const ms = await timeStep(ops, () => void multiply[kernel](x), reading).finally(() => {
          x.dispose();
        });
        if (ms >= CLEARLY * (least[shape] ?? Infinity)) continue;
        least[shape] = ms;
        choices[kernel][shape] = variant;
      }
    }
  }
  tf.dispose([fourBit.base, fourBit.adapter]);
  await ops.useVariants(defaultVariants(ops.variants));
  // A device that was lost meanwhile must not pass for one on which the first variants won.
  await checkKnownAnswers(ops);
  return choices;
}

/** The milliseconds for a product of a few tokens, to compare backends by. Nothing if reads wait on a timer. */
export async function timeProduct(ops: Ops): Promise<number | undefined> {
  const reading = await readingMs(ops);
  if (reading > SLOWEST_READ_MS) return undefined;
  const { floats, matrix } = seededInputs(1);
  const [multiply, x] = [
    ops.linear(matrix(4 * COLUMNS, 2 * COLUMNS)),
    floats(SHAPES.few, 2 * COLUMNS),
  ];
  return timeStep(ops, () => void multiply(x), reading).finally(() => {
    x.dispose();
  });
}

/** Turns to these variants if they give the known answers, and otherwise back to the first ones. */
export async function tryVariants(ops: Ops, choices: Partial<VariantChoices>): Promise<boolean> {
  try {
    await ops.useVariants(choices);
    await checkKnownAnswers(ops);
    return true;
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    await ops.useVariants(defaultVariants(ops.variants));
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
