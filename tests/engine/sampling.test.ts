import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { newActiveBatch, newGeneration } from '../../models/ops/sampling';
import { openModels } from './helpers';

const [{ ops }] = await openModels('tiny');
const [START, END] = [0, 1];
const PLAIN = { temperature: 1, minP: 0.01, noRepeat: 9, minTokens: 0 };

/** Draws once for each number in `noise`, from the same probabilities. */
async function draw(shares, noise, sampling, tokens = { start: START, end: END, special: 3 }) {
  const generation = newGeneration(noise, 1, tokens);
  const active = newActiveBatch(generation, 0, [[0, START]]);
  const logits = tf.tensor([shares.map((share) => Math.log(share + 1e-20))]);
  noise.forEach(() => ops.sample(logits, generation, active, { ...PLAIN, ...sampling }));
  return [...(await ops.read(generation.written))].filter((_, i) => i % 2 === 0).slice(1);
}

test('the noise picks a token by its cumulative share', async () => {
  expect(await draw([0, 0, 0, 0.2, 0.5, 0.3], [0, 0.19, 0.21, 0.69, 0.71, 0.9999])).toEqual([
    3, 3, 4, 4, 5, 5,
  ]);
});

test('the temperature sharpens the shares', async () => {
  // Squared, 0.25 and 0.75 are a tenth and nine tenths.
  expect(await draw([0, 0, 0, 0.25, 0.75], [0.09, 0.11], { temperature: 0.5 })).toEqual([3, 4]);
});

test('min-p drops the unlikely', async () => {
  expect(await draw([0, 0, 0, 0.1, 0.8, 0.1], [0, 0.9999], { minP: 0.2 })).toEqual([4, 4]);
});

test('no special token is drawn but the end, and that not early', async () => {
  expect(await draw([0.3, 0.3, 0.3, 0.1], [0, 0, 0], { minTokens: 2 })).toEqual([3, 3, END]);
});

test('no run is written twice', async () => {
  expect(await draw([0, 0, 0, 0.9, 0.1], [0, 0, 0, 0, 0], { noRepeat: 3 })).toEqual([
    3, 3, 3, 4, 3,
  ]);
});

test("the ids are the weights' own, and a reply's start is never drawn", async () => {
  const tokens = { start: 4, end: 2, special: 3 };
  const drawn = await draw([0.2, 0.2, 0.2, 0.01, 0.39], [0.9, 0.9], { minTokens: 1 }, tokens);
  expect(drawn).toEqual([3, 2]);
});
