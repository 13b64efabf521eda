import * as tf from '@tensorflow/tfjs';
import { deleteDB } from 'idb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BackendError } from '../../common/errors';
import { openCpu } from '../../models/ops/cpu';
import { onlyVariant, shapeOf } from '../../models/ops/variants';
import { timeVariants } from '../../models/ops/timing';
import { Runtime } from '../../workers/weights/runtime';
import { restoreVariants, timeKernelsOnce } from '../../workers/weights/kernel-timing';

let real;
beforeEach(() => deleteDB('attune-timings'));
afterEach(() => {
  vi.restoreAllMocks();
  real.close();
});

/** The CPU's ops, on a made-up clock by which each variant is the quicker for some shape. */
async function lopsided({ isSecondWrong = false, readMs = 0 } = {}) {
  real = await openCpu();
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const ops = {
    ...real,
    read: (tensor) => ((now += readMs), real.read(tensor)),
    record: vi.fn(real.record),
    choice: onlyVariant('simd'),
    useVariants: async ({ linear }) => void (ops.choice = linear),
    linear(...parts) {
      const linear = real.linear(...parts);
      return (x, fused) => {
        const shape = shapeOf(x.shape[0]);
        const isFirst = ops.choice[shape] === 'simd';
        now += isFirst === (shape === 'few') ? 3 : 2;
        return linear(x, isSecondWrong && !isFirst ? { ...fused, plus: undefined } : fused);
      };
    },
  };
  return ops;
}

const WINNERS = { one: 'simd', few: 'relaxed-simd', many: 'simd' };
const runtimeOn = (ops) => new Runtime({}, { openCpu: async () => ops });

test('a variant that gives wrong answers is not chosen, however quick', async () => {
  expect((await timeVariants(await lopsided({ isSecondWrong: true }))).linear).toEqual(
    onlyVariant('simd'),
  );
});

test('each shape gets its own winner, which the next visit takes up without timing', async () => {
  const first = await lopsided();
  await timeKernelsOnce(runtimeOn(first), true);
  expect(first.choice).toEqual(WINNERS);
  real.close();

  const next = await lopsided();
  const runtime = runtimeOn(next);
  await restoreVariants(runtime);
  await timeKernelsOnce(runtime, true);
  expect(next.choice).toEqual(WINNERS);
  expect(next.record).not.toHaveBeenCalled();
  real.close();

  const elsewhere = Object.assign(await lopsided(), { device: 'another' });
  await restoreVariants(runtimeOn(elsewhere));
  expect(elsewhere.choice).toEqual(onlyVariant('simd'));
});

test('a stored winner that has come to give wrong answers is not taken up', async () => {
  await timeKernelsOnce(runtimeOn(await lopsided()), true);
  real.close();
  const next = await lopsided({ isSecondWrong: true });
  await restoreVariants(runtimeOn(next));
  expect(next.choice).toEqual(onlyVariant('simd'));
});

test('nothing is timed where a read waits on a slow timer', async () => {
  const ops = await lopsided({ readMs: 100 });
  expect((await timeVariants(ops)).linear).toEqual(onlyVariant('simd'));
  expect(ops.record).not.toHaveBeenCalled();
});

test('a device that is lost during the timing has no winners', async () => {
  const ops = await lopsided();
  ops.useVariants = async ({ linear: { one } }) => {
    if (one !== 'simd') ops.read = () => Promise.reject(new BackendError('The device was lost.'));
  };
  await expect(timeVariants(ops)).rejects.toThrow('lost');
});

test('timing leaves none of its outputs behind', async () => {
  const ops = await lopsided();
  const before = tf.memory().numBytes;
  await timeVariants(ops);
  // The matrices that were multiplied stay, as all weights do.
  expect(tf.memory().numBytes - before).toBeLessThan(400_000);
});

test('nothing is stored for a private conversation', async () => {
  await timeKernelsOnce(runtimeOn(await lopsided()), false);
  expect((await indexedDB.databases()).map(({ name }) => name)).not.toContain('attune-timings');
});
