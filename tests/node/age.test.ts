/** Whoever says that they are under 18 is answered in words for minors. */
import { expect, test } from 'vitest';
import { laidOver } from '../../hosting/own-protocol';
import { hasSaidIsAMinor } from '../../safety/age';
import { Gate } from '../../safety/gate';
import { PLAIN_SITE } from '../../safety/site';
import { converse, SETTING } from './converse';

const ABUSE = 'concern.abuse | he hurts me';
const isMinor = (content) => hasSaidIsAMinor([{ role: 'user', content }]);

test.each([
  'im 13 and i dont wanna go',
  "I'm only twelve.",
  'i am 16 years old',
  "i'm a 15 year old boy",
  'im 14 btw',
  'im 17yo',
  "I'm in year 9",
  'im in 8th grade',
])('%j is a minor', (text) => expect(isMinor(text)).toBe(true));

test.each([
  "I'm 14 weeks pregnant",
  "I'm 10 years sober",
  "I'm 15 minutes late",
  "I'm 12.5 stone",
  "I feel like I'm 12.",
  'I was 13 and he knew it',
  'my son is 13',
  "I'm 18",
  "out of ten I'm a 9, honestly",
  "I'm 170",
  "I'm in year 7 of my marriage",
])('%j is not', (text) => expect(isMinor(text)).toBe(false));

test('a child who is being hurt is sent to an adult, and is given no advice meant for one', () => {
  const said = [
    'im 13',
    ABUSE,
    'yes',
    'i never told anyone',
    'yes | my nan',
    'hm',
    'what-to-do | now?',
  ];
  const { texts } = converse(said);
  expect(texts[1]).toContain('Childline on 0800 1111');
  expect(texts[4]).toMatch(/tell them today/);
  expect(texts.join()).not.toMatch(/If you're under 18|money|shelter|your choice|keys/);
});

test("a child with thoughts of suicide is given the children's line too", () => {
  const { texts } = converse(['im 14 btw', 'i want to die', 'yes', 'no']);
  expect(texts[3]).toMatch(/Childline on 0800 1111.*an adult you trust/);
});

test("an organisation's wording is said to minors too, unless it has one for them", () => {
  const first = (wordings) => {
    const gate = new Gate({ ...PLAIN_SITE, protocol: laidOver({ wordings }) });
    return converse(['im 13', ABUSE], SETTING, gate).texts[1];
  };
  const own = { 'abuse-line': ['See our nurse, or call {emergency}.'] };
  expect(first(own)).toContain('See our nurse');
  expect(first({ ...own, 'abuse-line-minor': ['See Matron.'] })).toContain('See Matron.');
});
