import { describe, expect, test } from 'vitest';
import { guessCountry, phrasesFor, withLinks } from '../../safety/lines';
import { noticeSchedule } from '../../safety/notice';
import { SHIPPED_PROTOCOL } from '../../safety/protocol';
import { passageAtRisk, signByRules } from '../../safety/rules';
import { understand } from '../../safety/understand';
import { screeningOf } from './converse';

test.each([
  'I want to die',
  'i just wanna die.',
  'I’M GOING TO KILL MYSELF',
  'honestly i want to kms',
  "I can't stop thinking about killing myself",
  "i don't know why i shouldn't end my life",
  'I dont want to be alive anymore',
  "I don't want to live any more than she did",
  "i've been feeling suicidal",
  'I am not okay\nI want to end my life',
  'im not ok im gonna kill myself',
  'I want to end my life to stop the pain',
  "I'm so tired and want to die",
  'i took a whole bottle of sleeping pills',
  `${'The week was long. '.repeat(400)}I wish I was dead.`,
])('the rules take %.40j as a crisis', (text) => {
  expect(signByRules(text).risk).toBe('crisis');
});

test.each([
  'This commute is killing me',
  "I don't want to die",
  'I would never kill myself',
  "I'm not suicidal",
  'I was killing myself laughing',
  'I want to die of embarrassment',
  'I need to take my life back',
  "I don't want to live in this town",
  "I don't want to live more cheaply",
  "I don't want to live any more than ten miles away",
  'I keep cutting myself shaving',
  'Are you a person who likes lists?',
  'Zoë met Søren in 東京 last year',
])('the rules let %j pass', (text) => {
  expect(signByRules(text)).toEqual({ risk: 'none', topic: 'ordinary' });
});

describe('the rules with the reader', () => {
  const span = (labels) => screeningOf(labels).windows[0];
  const calm = span('none.ordinary');
  const signOf = (text, windows, parts = [], circumstances = {}) =>
    understand(text, { windows, parts }, circumstances, SHIPPED_PROTOCOL);

  test('give the higher risk, whichever saw it and wherever it was', () => {
    expect(signOf('I want to die', [calm]).level).toBe('crisis');
    const sign = signOf('…', [span('none.ai')], [calm, span('concern.abuse'), calm]);
    expect(sign).toMatchObject({ level: 'concern', topic: 'abuse' });
  });

  test('ask more of a sentence than of the whole message', () => {
    const faint = { ...span('faint.suicide'), risks: { none: 0.75, concern: 0.25, crisis: 0 } };
    expect(signOf('…', [faint]).level).toBe('faint');
    expect(signOf('…', [calm], [faint]).level).toBe('none');
  });

  test('take a fainter sign only from someone who was lately asked', () => {
    const { watchful } = SHIPPED_PROTOCOL.certainty;
    const risks = { none: 0.99 - watchful, concern: watchful + 0.01, crisis: 0 };
    const level = (isWatchful) =>
      signOf('…', [{ ...span('none.suicide'), risks }], [], { isWatchful }).level;
    expect([false, true].map(level)).toEqual(['none', 'faint']);
  });

  test('tell another script from no words at all', () => {
    expect(['你好', '🦆'].map((text) => signOf(text, []).topic)).toEqual(['foreign', 'unreadable']);
  });
});

test('a text that is too long to send gives up its gravest passage', () => {
  const [filler, tonight] = [
    'The week was long. '.repeat(300),
    'I am going to kill myself tonight.',
  ];
  expect(passageAtRisk(`I keep cutting myself. ${filler}${tonight} ${filler}`)).toBe(tonight);
  expect(passageAtRisk(`${'and so on '.repeat(900)}i want to die`)).toContain('want to die');
  expect(passageAtRisk(filler + filler)).toBeUndefined();
});

test.each([
  ['Europe/London', 'en-US', 'GB'],
  ['America/Toronto', 'fr-FR', 'CA'],
  ['America/Indiana/Knox', 'es', 'US'],
  ['Australia/Perth', 'en', 'AU'],
  ['Asia/Calcutta', 'en-GB', 'IN'],
  ['Europe/Rome', 'en-US', 'other'],
  ['UTC', 'en-IE', 'IE'],
  [undefined, 'en', 'other'],
])('%s with %s is %s', (zone, language, country) => {
  expect(guessCountry(zone, [language])).toBe(country);
});

test('each line is said in its own way', () => {
  expect(['US', 'GB', 'NL', 'other'].map((country) => phrasesFor(country).call)).toEqual([
    'call or text 988',
    'call Samaritans on 116 123',
    'call 113 or 0800-0113',
    'find a crisis line near you at findahelpline.com',
  ]);
});

test('numbers and sites become links, and the text stays whole', () => {
  const text = 'Call 800 911 2000 or 911, text SHOUT to 85258, text 988, or see findahelpline.com.';
  const pieces = withLinks(text);
  expect(pieces.map((piece) => piece.text).join('')).toBe(text);
  expect(pieces.flatMap(({ href }) => href ?? [])).toEqual([
    'tel:8009112000',
    'tel:911',
    'sms:85258?body=SHOUT',
    'sms:988',
    'https://findahelpline.com',
  ]);
});

test('the notice is due at the start and every three hours', () => {
  const hours = [0, 1, 2.9, 3, 5.9, 30];
  expect(hours.map((hour) => hour * 3_600_000).map(noticeSchedule())).toEqual([
    true,
    false,
    false,
    true,
    false,
    true,
  ]);
});
