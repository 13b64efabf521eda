/** What the companion offers unasked, and the wishes that hold for a conversation. */
import { expect, test } from 'vitest';
import { onlyFeeling } from '../../common/labels';
import { faultOf } from '../../workers/writers/listener/faults';
import { SCRIPT } from '../../companion/script';
import { accompany, LEAVE, START, stepsOf } from './accompany';

const offers = async (...lines) =>
  (await accompany(lines)).replies.flatMap(({ offer }) => offer ?? []);
const FITS = 'fits-worry | I cannot sleep for worrying';

test('an exercise is offered once, beside the writer’s reply', async () => {
  expect((await accompany([FITS])).last).toMatchObject({
    source: 'local',
    choices: [START.worry],
  });
  expect(await offers(FITS, 'a', 'b', 'c', 'd', FITS, 'fits-decide | stay or go')).toEqual([
    'worry',
    'decide',
  ]);
  expect(await offers(FITS, 'fits-decide | stay or go')).toEqual(['worry']);
  expect(await offers(START.worry, LEAVE, 'a', 'b', 'c', 'd', FITS)).toEqual([]);
  expect(await offers('just listen', FITS)).toEqual([]);
});

test('wishes add up, hold, and can be changed', async () => {
  const wishes = async (...lines) => (await accompany(lines)).last.wishes;
  expect(
    await wishes('just-listen | no advice', 'no-questions | quit quizzing me', 'so', 'then'),
  ).toEqual({ mode: 'listen', noQuestions: true });
  expect(
    await wishes(
      'just listen',
      'stop asking questions',
      'help me think',
      'you can ask me things again',
      'so',
    ),
  ).toEqual({ mode: 'think', noQuestions: false });
});

test('help with thinking adds a new question to a reply that has none', async () => {
  const more = ['the rent has gone up again', 'and my hours were cut too', 'thanks'];
  const ends = async (...lines) =>
    (await accompany([...lines, ...more])).replies.slice(-3).map(({ content }) => content);
  expect(await ends('help me think')).toEqual([
    ...SCRIPT.thinking.slice(0, 2).map((question) => `listener ${question}`),
    'listener',
  ]);
  expect(await ends('help me think', 'no questions')).toEqual(['listener', 'listener', 'listener']);
});

test.each([
  ['Have you tried telling her?', 'advises when told not to'],
  ['That is hard. Maybe try a walk.', 'advises when told not to'],
  ['That sounds exhausting.', undefined],
])('after "just listen", the fault in "%s" is: %s', (text, fault) => {
  const occasion = { feelings: onlyFeeling('sad'), heard: [], said: [] };
  expect(faultOf(text, { ...occasion, noAdvice: true })).toBe(fault);
  expect(faultOf(text, occasion)).toBeUndefined();
});

test('a wish that comes with a story holds, and a writer answers the story', async () => {
  const story =
    'just-listen | I just need to vent. My boss took my work and showed it as his own, in front of everyone';
  expect((await accompany([story])).last).toMatchObject({
    source: 'local',
    wishes: { mode: 'listen' },
  });
});

test('a word picks what has just been suggested, and the exercise outranks calm', async () => {
  expect(await stepsOf('calm | settle me down', 'the breathing one pls')).toBe('calm settle');
  expect(await stepsOf('hello', 'breathing')).toBe('local local');
  expect(await stepsOf('calm breathe | calm me with some breaths')).toBe('settle');
});

test('two wishes in one message both hold', async () => {
  const said = 'just-listen | just listen please, no advice. and stop asking me questions';
  const { last } = await accompany([said, 'my landlord is selling']);
  expect(last.wishes).toEqual({ mode: 'listen', noQuestions: true });
});
