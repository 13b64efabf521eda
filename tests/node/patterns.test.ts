/** Patterns that were planted are found, and shuffled diaries show none. */
import { expect, test } from 'vitest';
import { daysOf, entryOfCheckIn } from '../../app/journal/entries';
import { evidenceFor, findPatterns } from '../../app/journal/patterns/find';
import { shuffled } from '../../app/journal/patterns/selection';
import { mentions } from '../../app/journal/patterns/subjects';
import { range } from '../../common/arrays';
import { seededRandom } from '../../common/random';
import { diary } from '../diary';

const PLANTED = ['+running', '-Sundays', '-your boss'];

const patternsIn = (checkIns) => findPatterns(daysOf(checkIns.map(entryOfCheckIn)));
const namesIn = (checkIns) =>
  patternsIn(checkIns).map(({ name, isBetter }) => (isBetter ? '+' : '-') + name);

function withFeelingsShuffled(checkIns, seed) {
  const others = shuffled(checkIns, seededRandom(seed));
  return checkIns.map((checkIn, index) => ({ ...checkIn, feeling: others[index].feeling }));
}

test.each([
  [30, 0, 0.6],
  [90, 0.2, 0.6],
])(
  'in %i days with noise %f, the planted patterns are found',
  (days, noise, least) => {
    const found = range(50, 1).map((seed) => namesIn(diary({ seed, days, noise })));
    const shares = PLANTED.map((name) => found.filter((each) => each.includes(name)).length / 50);
    const others = found.flat().filter((name) => !PLANTED.includes(name));
    console.log(days, 'days:', PLANTED, shares, 'others:', others);
    expect(Math.min(...shares)).toBeGreaterThanOrEqual(least);
    expect(others.length).toBeLessThanOrEqual(5);
  },
  120_000,
);

test.each([30, 90])(
  'with the feelings of %i days shuffled, at most 1 diary in 50 shows any',
  (days) => {
    const shown = range(100, 1).flatMap((seed) =>
      namesIn(withFeelingsShuffled(diary({ seed, days }), seed)),
    );
    console.log(days, 'days, shuffled:', shown);
    expect(shown.length).toBeLessThanOrEqual(2);
  },
  120_000,
);

test('a pattern has its count and the entries behind it', () => {
  const checkIns = diary({ days: 90 });
  const boss = patternsIn(checkIns).find(({ name }) => name === 'your boss');
  const behind = checkIns.filter(({ note }) => /boss|manager/i.test(note));
  expect(boss.entries.map(({ checkIn }) => checkIn)).toEqual(behind);
  expect(evidenceFor(boss)).toBe(
    `All ${behind.length} days with a mention were harder than usual.`,
  );
});

test('none is shown on thin evidence, however neat', () => {
  const neat = (days, isBad) =>
    diary({ days }).map((checkIn, index) =>
      isBad(index)
        ? { ...checkIn, feeling: 'awful', note: 'my boss' }
        : { ...checkIn, feeling: 'calm', note: '' },
    );
  expect(namesIn(neat(30, (index) => index % 8 === 0))).toEqual(['-your boss']);
  expect(namesIn(neat(30, (index) => index % 10 === 0))).toEqual([]);
  expect(namesIn(neat(13, (index) => index % 3 === 0))).toEqual([]);
  // Monday to Friday of one week.
  expect(namesIn(neat(30, (index) => index >= 25))).toEqual([]);
  expect(namesIn(neat(30, () => false))).toEqual([]);
});

test.each([
  ['My manager and my Mum’s friend', ['your boss', 'your mum', 'friends']],
  ['Lunch with Zoë, then my allotment', ['Zoë', 'your allotment']],
  ['I was running late and ran out of milk. It didn’t work.', []],
  ['My anxiety is So bad, so bad, on Sundays. I hate my life', []],
])('the subjects of “%s”', (note, subjects) => {
  const entry = entryOfCheckIn({ feeling: 'low', note });
  expect([...mentions([entry]).keys()]).toEqual(subjects);
  expect(mentions([entryOfCheckIn({ feeling: 'low', note, verdict: 'held' })]).size).toBe(0);
});
