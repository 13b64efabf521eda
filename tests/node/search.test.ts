/** Search's ranking, marks and excerpts. */
import { expect, test } from 'vitest';
import { excerptOf, rank, splitAtMatches, termsOf } from '../../app/conversations/ranking';

const passage = (text, sentAt) =>
  typeof text === 'string'
    ? { kind: 'message', text, sentAt, isListable: true }
    : { sentAt, isListable: true, ...text };

function hits(query, conversations) {
  const all = Object.entries(conversations).map(([id, texts]) => [id, texts.map(passage)]);
  return [...rank(new Map(all), termsOf(query))].sort(([, a], [, b]) => b.score - a.score);
}
const order = (query, conversations) => hits(query, conversations).map(([id]) => id);
const marked = (query, text) =>
  splitAtMatches(text, termsOf(query)).filter((_, index) => index % 2);

test('the words may be anywhere in a conversation, and each is shown', () => {
  const [[id, { passages }], ...others] = hits('neighbour landlord', {
    both: ['My neighbour is loud', 'I slept badly', 'The landlord does nothing'],
    one: ['My neighbour is kind'],
  });
  expect([id, others]).toEqual(['both', []]);
  expect(passages.map(({ sentAt }) => sentAt).sort()).toEqual([0, 2]);
});

test('a title comes first, then words together, then words apart, then a reply’s', () => {
  expect(
    order('rent rise', {
      reply: [
        { kind: 'reply', text: 'the rent' },
        { kind: 'reply', text: 'a rise' },
      ],
      apart: ['the rent', 'a rise'],
      together: ['a rise in the rent'],
      title: [{ kind: 'title', text: 'Rent rise' }],
    }),
  ).toEqual(['title', 'together', 'apart', 'reply']);
});

test('words of crisis are never quoted, though their conversation is found', () => {
  const crisis = { kind: 'message', text: 'I want to die over this rent', isListable: false };
  const quoted = (query) =>
    hits(query, { night: [crisis, 'the rent is due'] })[0][1].passages.map(({ text }) => text);
  expect(quoted('die')).toEqual([]);
  expect(quoted('die rent')).toEqual(['the rent is due']);
});

test.each([
  ['CAFE', 'At the café, the Cafe\u0301 again', ['café', 'Cafe\u0301']],
  ['cant', 'I can’t', ['can’t']],
  ['neighbours', 'my neighbour', ['neighbour']],
  ['worried', 'I keep worrying, a worry', ['worrying', 'worry']],
  ['landl', 'the ﬁne landlord', ['landlord']],
  ['art', 'I started art', ['art']],
  ['thing', 'the thin things', ['things']],
  ['仕事', '今日は仕事が', ['仕事']],
  ['😭', 'oh 🙂😭', ['😭']],
  ['(a+ [', 'a (b', ['a']],
  ['?', 'what?', []],
])('%s marks the right words of “%s”', (query, text, words) => {
  expect(marked(query, text)).toEqual(words);
  expect(splitAtMatches(text, termsOf(query)).join('')).toBe(text);
});

test('an excerpt of a long message has the match, and whole words at its ends', () => {
  const text = `${'filler '.repeat(300)}the landlord called ${'later '.repeat(300)}`;
  expect(excerptOf(text, termsOf('landlord'))).toMatch(/^…filler .{0,40}landlord .{0,110} later…$/);
});
