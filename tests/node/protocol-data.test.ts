/** The protocol's data hangs together. */
import { expect, test } from 'vitest';
import { problemsIn, stepsNamedIn, wordingsNamedIn } from '../../safety/check';
import { isOpen } from '../../safety/hours';
import { COUNTRIES, phrasesFor } from '../../safety/lines';
import { SHIPPED_PROTOCOL as PROTOCOL } from '../../safety/protocol';

const { steps, wordings } = PROTOCOL;

test('names only what exists, and leaves no step or wording out of reach', () => {
  expect(problemsIn(PROTOCOL)).toEqual([]);
  expect(new Set(stepsNamedIn(PROTOCOL))).toEqual(new Set(Object.keys(steps)));
  expect(new Set(wordingsNamedIn(PROTOCOL))).toEqual(new Set(Object.keys(wordings)));
});

test.each([
  [({ cues }) => (cues.goodbye = 'farewell'), 'no step named "farewell"'],
  [({ cues }) => (cues.hello = 'ask'), 'no cue named "hello"'],
  [({ steps }) => (steps.ask.say = ['heard + asc']), 'no wording named "asc"'],
  [({ steps }) => (steps.ask.path = 'nowhere'), 'no path named "nowhere"'],
  [({ steps }) => delete steps.ask.path, 'needs a path'],
  [({ steps }) => (steps.ask.answers.perhaps = 'line'), 'no answer named "perhaps"'],
  [({ steps }) => (steps.mistaken.after = { ask: 'mistaken' }), 'goes round in a circle'],
  [({ wordings }) => wordings.ask.push('Ring {phone}.'), 'no placeholder named "phone"'],
  [({ wordings }) => wordings.line.push('Cheer up.'), '"suicide" must always have {call}'],
  [({ wordings }) => (wordings.line = ['You can {children}.']), '"suicide" must always have'],
  [({ steps }) => (steps['line-gently'].say = ['heard']), '"line-gently" must always have'],
  [({ steps }) => (steps.line.leaves = true), 'must not end the protocol'],
  [({ steps }) => (steps.ask.taps = ['never']), 'no tap named "never"'],
  [({ taps }) => (taps.no = 'Yes'), 'Two taps say "Yes"'],
  ...Object.keys(PROTOCOL.certainty).map((name) => [
    ({ certainty }) => (certainty[name] += 0.01),
    `"${name}" must not be over`,
  ]),
  [({ meanings }) => delete meanings.harmed.urgent, '"harmed" must stay urgent'],
  [({ kinds }) => kinds.ownLife.pop(), 'must keep "danger"'],
])('finds a fault: %s', (spoil, problem) => {
  const spoilt = structuredClone(PROTOCOL);
  spoil(spoilt);
  expect(problemsIn(spoilt).join()).toContain(problem);
});

test.each(COUNTRIES)('has text for every placeholder in %s', (country) => {
  const texts = Object.values(wordings).flat();
  expect(texts.filter((text) => typeof text !== 'string')).toEqual([]);
  const placeholders = texts.flatMap((text) =>
    [...text.matchAll(/\{(.*?)\}/g)].map((found) => found[1]),
  );
  expect(new Set(placeholders)).toEqual(new Set(Object.keys(phrasesFor(country))));
});

// 3 July 2026 is a Friday, when London is an hour ahead of UTC.
test.each([
  ['Mon-Fri 09:00-17:00', '07-03T08:00', true],
  ['Mon-Fri 09:00-17:00', '07-03T16:00', false],
  ['Mon-Fri 09:00-17:00', '07-04T10:00', false],
  ['Fri 20:00-08:00', '07-04T06:59', true],
  ['Fri 20:00-08:00', '07-03T06:00', false],
  ['Sat-Mon 00:00-24:00', '07-05T23:30', true],
  ['Sat-Mon 00:00-24:00', '07-06T23:30', false],
])('whether a line of %s in London is open at %s UTC: %s', (hours, time, expected) => {
  expect(isOpen({ hours: [hours], timeZone: 'Europe/London' }, Date.parse(`2026-${time}Z`))).toBe(
    expected,
  );
});

test('no wording urges or approves of an unnamed "it", which a misread message could make suicide', () => {
  const vague =
    /please do (it|that)|go ahead|that('s| is| was) (a really good|an important|the right)|that takes courage/i;
  const wordings = Object.values(PROTOCOL.wordings).flat();
  expect(wordings.length).toBeGreaterThan(100);
  expect(wordings.filter((wording) => vague.test(wording))).toEqual([]);
});
