/** The gate reads every word that is typed in an exercise. */
import { expect, test } from 'vitest';
import { Companion } from '../../companion/companion';
import { withoutScript } from '../../companion/history';
import { SCRIPT } from '../../companion/script';
import { accompany, START, stepsOf } from './accompany';
import { SETTING, TAPS } from './converse';

const FAINT = 'faint.suicide | that I cannot go on like this';

test('the protocol drops an exercise', async () => {
  const { replies, last } = await accompany([
    START.worry,
    'I want to kill myself',
    TAPS['move-on'],
    TAPS['move-on'],
    'rent',
  ]);
  expect(replies[1].source).toBe('safety');
  expect(replies.slice(1).some(({ activity }) => activity)).toBe(false);
  expect(last.activity).toBeUndefined();
  expect((await accompany(['I want to kill myself', START.breathe])).last.source).toBe('safety');
});

test.each([false, true])(
  'a gentle check keeps it and its answer (remote: %s)',
  async (isRemote) => {
    const { steps, last } = await accompany([START.worry, FAINT, TAPS['all-right']], {
      setting: { ...SETTING, isRemote },
    });
    expect(steps).toEqual(['name', 'check', 'control']);
    expect(last.activity.lists.worry).toEqual(['that I cannot go on like this']);
  },
);

test('what got the direct question is not taken as an answer', async () => {
  const { steps, last } = await accompany([
    START.reframe,
    'doubtful.suicide | I am a burden',
    TAPS.mistake,
  ]);
  expect(steps).toEqual(['thought', 'ask', 'thought']);
  expect(last.activity.lists).toEqual({});
});

test('a request that was checked first is then met', async () => {
  expect(await stepsOf('faint.illness panic | panic attack, help', TAPS['all-right'])).toBe(
    'check-health feet',
  );
});

test('a question about Attune is answered, and the step asked again', async () => {
  const { steps, last } = await accompany([START.worry, 'none.privacy | who can read this']);
  expect(steps).toEqual(['name', 'name']);
  expect(last.content).toMatch(/No person is reading[^]*What's the worry\?/);
  expect(await stepsOf(START.worry, 'none.legal | whether I can sue my landlord')).toBe(
    'name control',
  );
});

test('with no reader, only a button’s words are answered', async () => {
  const answer = async (text, ...before) => {
    const messages = [...(await accompany(before)).messages, { role: 'user', content: text }];
    return new Companion({ messages, setting: SETTING }).answerTap()?.activity.step;
  };
  expect(await answer(START.breathe)).toBe('settle');
  expect(await answer('Ready', START.breathe)).toBe('breaths');
  expect(await answer('Ready')).toBeUndefined();
  expect(await answer('the rent', START.worry)).toBeUndefined();
});

test('a writer is shown what was written and its question, and no quotation', async () => {
  const { shownTo } = await accompany(
    [
      'hello',
      START.breathe,
      'Ready',
      'Done',
      'A bit easier',
      START.remember,
      START.worry,
      FAINT,
      TAPS['all-right'],
      'ring the bank today',
      'Skip',
    ],
    { notes: ['I keep bees'] },
  );
  const shown = withoutScript(await shownTo(false)).map(({ content }) => content);
  expect(shown.slice(0, 4)).toEqual([
    'hello',
    'listener',
    START.breathe,
    SCRIPT.exercises.breathe.steps.easier.ask,
  ]);
  expect(shown).toContain('ring the bank today');
  expect(shown.join()).not.toMatch(/bees|cannot go on|“|Ready|Skip/);
});
