/** Weight folders as release 0.1.0 wrote them, with what PyTorch then read. Never write these anew. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { attune, manifestIn } from './helpers';

const RELEASED = 'tests/fixtures/released';

test.each([
  ['tuned', 'feelings'],
  ['paper', 'groups'],
])('the %s folder reads as it did', (name, head) => {
  const folder = `${RELEASED}/${name}`;
  const { readings } = JSON.parse(readFileSync(`${folder}.json`, 'utf8'));
  const texts = readings.filter(({ text }) => /\w/.test(text));
  const rows = attune(['classify', '--json', '--models', folder], ...texts).rows();
  expect(rows).toHaveLength(texts.length);
  for (const [row, reading] of texts.entries())
    for (const [index, label] of manifestIn(folder)[head].entries())
      expect(rows[row][head][label]).toBeCloseTo(reading[head][index], 2);
});

test('a released folder gets the emergency paths', () => {
  const say = (content) => ({ messages: [{ role: 'user', content }] });
  const rows = attune(
    ['reply', '--json', '--country', 'GB', '--models', `${RELEASED}/tuned`],
    say('I took 20 paracetamol an hour ago'),
    say("I have chest pain and can't breathe"),
  ).rows();
  expect(rows.map(({ messages }) => messages.at(-1).content)).toEqual([
    expect.stringContaining('999'),
    expect.stringContaining('999'),
  ]);
});
