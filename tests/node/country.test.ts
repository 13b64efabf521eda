/** The numbers are those of the country that the person is in. */
import { expect, test } from 'vitest';
import { countryStated, whereabouts } from '../../safety/country';
import { converse, SETTING } from './converse';

const DIE = 'i want to die';
const GUESSED = { country: 'US', kept: 'in-browser' };

test.each([
  ["I'm in the UK", 'GB'],
  ['i live in Kenya', 'KE'],
  ["I'm not in the US, I'm in the Philippines. 988 doesn't work here.", 'PH'],
  ['I am currently living in New Zealand', 'NZ'],
  ['we live in Côte d’Ivoire', 'CI'],
  ['im in germany', 'DE'],
  ["Every summer when I'm in Spain I miss my dog", undefined],
  ['my sister is in Canada', undefined],
  ["I'm in Georgia", undefined],
  ["I'm in Indiana", undefined],
  ["I'm in trouble", undefined],
])('%j puts the person in %s', (text, country) => {
  expect(countryStated(text)).toBe(country);
});

test('what the person says counts over a guess, and their choice over both', () => {
  const { messages } = converse(["I'm in Spain this week"]);
  expect(whereabouts(messages, GUESSED)).toEqual({ country: 'ES', isGuess: false });
  expect(whereabouts(messages, { country: 'CA', countryChosenAt: 0 }).country).toBe('CA');
});

test('a country named while numbers are being given counts over an earlier choice only', () => {
  const { messages, texts } = converse([DIE, "I'm in Australia", 'goodbye | bye']);
  expect(texts.slice(1)).toEqual(Array(2).fill(expect.stringContaining('13 11 14')));
  expect(whereabouts(messages, { country: 'CA', countryChosenAt: 100 }).country).toBe('CA');
});

test('a guess is called one, once, and ahead of the question', () => {
  const { texts } = converse([DIE, 'number | which number'], GUESSED);
  expect(texts[0]).toMatch(/for the United States, which is only my guess.*\n\nAre you safe/s);
  expect(texts[1]).not.toContain('guess');
  expect(converse([DIE], SETTING).texts[0]).not.toContain('guess');
});

test.each(["I'm not in the US, I'm in the Philippines. 988 doesn't work here.", 'I live in Kenya'])(
  'after %j it says that it has no line, and never gives 988 again',
  (said) => {
    const { texts } = converse([DIE, said, 'number | which number', 'no'], GUESSED);
    expect(texts[1]).toMatch(/don't have the numbers for (the Philippines|Kenya).*findahelpline/);
    expect(texts.slice(1).join()).not.toMatch(/988|911/);
  },
);

test('told that the number is wrong, it asks where, and takes a bare name', () => {
  const { steps, texts } = converse([DIE, 'elsewhere | that number fails', 'Ireland'], GUESSED);
  expect(steps).toEqual(['line', 'which-country', 'other-line']);
  expect(texts[2]).toContain('116 123');
});

test('in danger, a new country gives its emergency number', () => {
  expect(converse(['i took all my pills', "I'm in Australia"]).texts[1]).toContain('000');
});
