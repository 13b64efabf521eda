/** How entries add up to days, and what a review takes from them. */
import { expect, test } from 'vitest';
import { addDays, isDay, monthOf, weekOf } from '../../app/journal/dates';
import { daysOf, entryOfCheckIn, entryOfTurn, mixOf } from '../../app/journal/entries';
import { change, extremes, quoteFor } from '../../app/journal/review';
import { familyOf, nearestFeeling, WORDS } from '../../common/families';
import { FEELINGS, onlyFeeling } from '../../common/labels';

const NOON = Date.parse('2026-03-09T12:00Z');
const message = (feeling, fields = {}) =>
  entryOfTurn({
    sentAt: NOON,
    utcOffset: 0,
    content: `a message that is ${feeling}`,
    feelings: onlyFeeling(feeling),
    reply: { source: 'local' },
    ...fields,
  });
const checkIn = (feeling, fields = {}) => entryOfCheckIn({ day: '2026-03-09', feeling, ...fields });

test('each feeling and everyday word has one family, and a feeling that a writer knows', () => {
  const everyday = 'tired stressed overwhelmed numb low calm relieved confused'.split(' ');
  expect(WORDS).toEqual(expect.arrayContaining([...FEELINGS, ...everyday]));
  expect(new Set(WORDS).size).toBe(WORDS.length);
  expect(FEELINGS).toEqual(expect.arrayContaining(WORDS.map(nearestFeeling)));
  expect(['annoyed', 'anticipating'].map(familyOf)).toEqual(['Frustrated', 'In between']);
});

test('nine neutral messages and one annoyed are a day in between', () => {
  const [day] = daysOf([...Array(9).fill('neutral'), 'annoyed'].map((feeling) => message(feeling)));
  expect(day.family).toBe('In between');
  expect(mixOf(day.counted)).toEqual([
    { family: 'Frustrated', amount: 0.1 },
    { family: 'In between', amount: 0.9 },
  ]);
  expect(daysOf(['neutral', 'neutral', 'sad'].map((each) => message(each)))[0].family).toBe('Low');
});

test('a check-in counts over any guess, and beside a correction', () => {
  const guesses = Array(5).fill(message('joyful'));
  expect(daysOf([...guesses, checkIn('tired')])).toMatchObject([{ family: 'Drained', level: -1 }]);
  const corrected = message('joyful', { corrected: ['relieved'] });
  expect(daysOf([...guesses, corrected, checkIn('tired')])[0].level).toBe(0);
});

test('a message stays on the day that it was written on, wherever it is read', () => {
  const sentAt = Date.parse('2026-03-09T03:30Z');
  expect(message('sad', { sentAt, utcOffset: -480 })).toMatchObject({
    day: '2026-03-08',
    time: '19:30',
  });
  expect(message('sad', { sentAt, utcOffset: 345 })).toMatchObject({
    day: '2026-03-09',
    time: '09:15',
  });
});

test('nothing is quoted that the gate has held or has not read', () => {
  const quoted = (...entries) => quoteFor(daysOf(entries)[0])?.text;
  const note = 'a note of some length';
  expect(message('sad', { feelings: undefined, reply: { source: 'safety' } })).toBeUndefined();
  expect(
    quoted(checkIn('low', { note }), checkIn('low', { note, verdict: 'held' })),
  ).toBeUndefined();
  expect(quoted(message('sad'), checkIn('low', { note, verdict: 'passed' }))).toBe(note);
  expect(quoted(...['content', 'sad', 'lonely'].map((each) => message(each)))).toMatch(/sad/);
});

test('a review claims no change on few days, and no best day among equals or hard ones', () => {
  const days = (...words) =>
    daysOf(words.map((word, index) => checkIn(word, { day: addDays('2026-03-09', index) })));
  const hard = days('low', 'tired', 'awful');
  expect(change(days('calm', 'okay', 'happy'), hard)).toBe('lighter than');
  expect(change(days('calm', 'happy'), hard)).toBeUndefined();
  expect(extremes(hard)).toEqual({ best: undefined, hardest: hard[2] });
});

test('weeks start on Monday, and months know their length', () => {
  expect(weekOf('2026-03-01')).toEqual({ first: '2026-02-23', last: '2026-03-01' });
  expect(monthOf('2024-03-31', -1)).toEqual({ first: '2024-02-01', last: '2024-02-29' });
  expect(['2026-02-28', '2026-02-30', '2026-2-3', ''].map(isDay)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
