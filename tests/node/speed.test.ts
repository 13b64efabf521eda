/** The work that is timed is the work that is described. No time is asserted. */
import { expect, test } from 'vitest';
import { perform, remote } from '../../bench/calls';
import { spreadOf } from '../../workers/diagnostics/speed/spread';
import { measureSpeed, Turns } from '../../workers/diagnostics/speed/turn';
import { openModels } from '../engine/helpers';

const [tiny] = await openModels('tiny');
const models = { reader: await tiny.reader(), listener: await tiny.listener() };

test('a spread is the median and the quartiles', () => {
  expect(spreadOf([9, 1, 5, 30, 3])).toEqual({ median: 5, low: 3, high: 9, runs: 5 });
  expect(spreadOf([4, 2])).toEqual({ median: 3, low: 2.5, high: 3.5, runs: 2 });
});

test("an argument that is left out takes its default in the benchmark's page", async () => {
  const api = { open: (runs, product = 'dynamic') => [runs, product] };
  const page = remote(async (call) => perform(api, JSON.parse(JSON.stringify(call))));
  expect(await page.open(0, undefined)).toEqual([0, 'dynamic']);
});

test('a turn moves a full memory on by a segment, and writes a whole reply', async () => {
  const turns = await Turns.open(models);
  const before = turns.memory;
  expect(before.map(({ tokens }) => tokens.length)).toEqual([12, 12]); // a third would not fit in 32
  const written = await turns.turn();
  expect(turns.memory).toHaveLength(2);
  expect(turns.memory[0]).toBe(before[1]);
  expect(written.map(({ tokens }) => tokens.length)).toEqual([24]);
});

test('the run that warms up is not counted', async () => {
  const done = [];
  const speed = await measureSpeed(models, 2, (run) => void done.push(run));
  expect([done, speed.turnMs.runs, speed.stepMs.runs]).toEqual([[0, 1, 2], 2, 2]);
});
