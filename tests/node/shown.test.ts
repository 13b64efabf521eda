/** What the chat shows of a guess, a day and an address. */
import { expect, test } from 'vitest';
import { shownFeelings } from '../../app/chat/views/shown-feelings';
import { chatAddress, parseAddress } from '../../app/shell/address';
import { daysBetween } from '../../app/ui/when';
import { byLabel, FEELINGS } from '../../common/labels';

function feelings(given) {
  const rest = 1 - Object.values(given).reduce((sum, share) => sum + share, 0);
  return byLabel(
    FEELINGS,
    (name) => given[name] ?? rest / (FEELINGS.length - Object.keys(given).length),
  );
}

test.each([
  [{ sad: 0.7 }, ['sad']],
  [{ sad: 0.25, lonely: 0.2, devastated: 0.15 }, ['sad']],
  [{ excited: 0.35, anxious: 0.3 }, ['excited', 'anxious']],
  [{ sad: 0.25, angry: 0.1 }, []],
  [{ neutral: 0.9 }, []],
])('%o shows %o', (given, shown) => {
  expect(shownFeelings(feelings(given))).toEqual(shown);
});

test('days are counted by the calendar, not by the hours', () => {
  const at = (day, hour) => new Date(2026, 2, day, hour).getTime();
  expect([daysBetween(at(1, 23), at(2, 0)), daysBetween(at(1, 0), at(1, 23))]).toEqual([1, 0]);
});

test('an imported id of any characters survives its address, and a broken address is the chat', () => {
  expect(parseAddress(chatAddress('a/b #é%', 12))).toEqual({
    name: 'chat',
    path: ['a/b #é%', '12'],
  });
  expect(parseAddress('#journal/%E0')).toEqual({ name: '', path: [] });
});
