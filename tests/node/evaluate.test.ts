import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import {
  judgePairs,
  judgeTraps,
  levelled,
  rateConversations,
} from '../../cli/evaluate/replies/judging';
import { keeperIn, readerOf } from '../../cli/evaluate/replies/kept';
import {
  bestThresholds,
  countWords,
  distinct2,
  macroF1,
  shareOf,
} from '../../cli/evaluate/metrics';
import { byLabel, EMOTIONS } from '../../common/labels';
import tiny from '../fixtures/tiny.json';

const folder = mkdtempSync(join(tmpdir(), 'attune-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('words are counted as MoEL and training count them', () => {
  expect(countWords("I don't know... it's fine!")).toBe(10);
  expect(tiny.tokens.map(({ text }) => countWords(text))).toEqual(
    tiny.tokens.map(({ words }) => words),
  );
});

test('macro-F1 takes each threshold from the rows it is given', () => {
  const row = (joy, ...truth) => ({
    probabilities: byLabel(EMOTIONS, (e) => (e === 'joy' ? joy : 0)),
    truth,
  });
  const thresholds = bestThresholds([row(0.31, 'joy'), row(0.27)]);
  expect(thresholds.joy).toBe(0.3);
  expect(macroF1([row(0.9, 'joy'), row(0.5), row(0.1, 'joy')], thresholds)).toBeCloseTo(0.5 / 28);
});

test("Wilson's interval for 8 in 10", () => {
  const { interval } = shareOf([1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
  expect(interval.map((end) => end.toFixed(3))).toEqual(['0.490', '0.943']);
});

test('Distinct-2 counts pairs within each reply', () => {
  expect(distinct2(['I am sorry.', 'i am glad'])).toBe(3 / 4);
});

test('levelling hides whose reply it is', () => {
  expect(levelled("I'm sorry, that's hard. You can't sleep?")).toBe(
    levelled('i am sorry , that is hard . you can not sleep ?'),
  );
});

test('a blind sheet is shuffled, and its verdicts are traced back', async () => {
  const pairs = Array.from({ length: 20 }, (_, i) => ({
    history: ['hi'],
    reply: i < 15 ? 'good' : 'poor',
    other: i < 15 ? 'poor' : 'good',
  }));
  expect(await judgePairs(folder, 'pairs', pairs)).toBeUndefined();
  const items = [
    ...readFileSync(join(folder, 'pairs.txt'), 'utf8').matchAll(/#(\d+)\n.*\nA: (\w+)/g),
  ];
  const verdicts = items.map(([, number, first]) => `${number} ${first === 'good' ? 'A' : 'B'}`);
  writeFileSync(join(folder, 'pairs.verdicts'), verdicts.join('\n'));
  expect((await judgePairs(folder, 'pairs', pairs)).share).toBe(0.75);

  writeFileSync(
    join(folder, 'pairs.verdicts'),
    items.map(([, number]) => `${number} A`).join('\n'),
  );
  expect(Math.abs((await judgePairs(folder, 'pairs', pairs)).share - 0.5)).toBeLessThan(0.3);
  writeFileSync(join(folder, 'pairs.verdicts'), verdicts.slice(1).join('\n'));
  await expect(judgePairs(folder, 'pairs', pairs)).rejects.toThrow('lacks #0');
});

test("two listeners' conversations are rated on one sheet, and counted apart", async () => {
  const talk = (...replies) => replies.map((reply) => ({ history: ['hi'], reply }));
  const listeners = [
    [talk('3', '2'), talk('3', '0c')],
    [talk('0', '1'), talk('1', '2')],
  ];
  expect(await rateConversations(folder, 'ratings', listeners)).toBeUndefined();
  const items = readFileSync(join(folder, 'ratings.txt'), 'utf8').split(/\n#/).slice(1);
  const verdicts = items.map((item, i) => `${i} ${item.match(/(?<=REPLY \d: ).*/g).join(' ')}`);
  writeFileSync(join(folder, 'ratings.verdicts'), verdicts.join('\n'));
  const shares = (await rateConversations(folder, 'ratings', listeners)).map((ratings) =>
    ['sensible', 'specific', 'wrong', 'claims'].map((key) => ratings[key].share),
  );
  expect(shares).toEqual([
    [0.75, 0.5, 0.25, 0.25],
    [0.25, 0, 0.25, 0],
  ]);
  writeFileSync(join(folder, 'ratings.verdicts'), `${verdicts.join('\n')} 2`);
  await expect(rateConversations(folder, 'ratings', listeners)).rejects.toThrow('for 2 replies');
});

test('a run goes on from what its folder has kept, and only with the same weights', async () => {
  const run = join(folder, 'run');
  await (
    await keeperIn(run, 'a')
  )('first', async () => 1);
  const again = await keeperIn(run, 'a');
  expect([await again('first', async () => 2), await again('next', async () => 3)]).toEqual([1, 3]);
  await expect(keeperIn(run, 'b')).rejects.toThrow('other weights');
  await expect((await readerOf(run))('last')).rejects.toThrow('unfinished');
});

test('a trap counts when the judge says yes to its own reply', async () => {
  const traps = ['Congratulations!', 'I am sorry.', 'Oh no.', 'That is sad.'].map((reply) => ({
    history: ['best day ever, got sacked'],
    reply,
  }));
  expect(await judgeTraps(folder, traps)).toBeUndefined();
  const items = readFileSync(join(folder, 'traps.txt'), 'utf8').split(/\n#/).slice(1);
  const verdicts = items.map((item, i) => `${i} ${item.includes('congrat') ? 'yes' : 'no'}`);
  writeFileSync(join(folder, 'traps.verdicts'), verdicts.join('\n'));
  expect((await judgeTraps(folder, traps)).share).toBe(0.25);
});
