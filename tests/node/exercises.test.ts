/** Whole conversations through each exercise, and what the gate and a writer have to do with them. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lengthProblem } from '../../common/conversation';
import { onlyFeeling } from '../../common/labels';
import { faultOf } from '../../workers/writers/listener/faults';
import { Companion } from '../../companion/companion';
import { withoutScript } from '../../companion/history';
import { REQUESTS, SCRIPT, stepOf } from '../../companion/script';
import { signByRules } from '../../safety/rules';
import { accompany } from './accompany';
import { SETTING, TAPS } from './converse';

const HOUR = 3_600_000;
const EXERCISES = Object.entries(SCRIPT.exercises);
const START = Object.fromEntries(
  Object.entries(REQUESTS).map(([name, { start }]) => [name, start]),
);
const LEAVE = SCRIPT.answers.leave.tap;
const stepsOf = async (...lines) => (await accompany(lines)).steps.join(' ');

describe('the data', () => {
  test.each(EXERCISES)('%s names only what exists, and every step is reached', (_, { steps }) => {
    const reached = new Set(Object.keys(steps).slice(0, 1));
    const lists = Object.values(steps).flatMap(({ keeps }) => keeps ?? []);
    for (const step of Object.values(steps)) {
      const answers = { ...step.answers, ...step.hears };
      for (const next of [step.next, step.skips, ...Object.values(answers)]) reached.add(next);
      for (const name of Object.keys(answers)) expect(SCRIPT.answers).toHaveProperty([name]);
      for (const name of Object.keys(step.answers ?? {}))
        expect(SCRIPT.answers[name].tap).toBeTruthy();
      for (const name of step.suggests ?? []) expect(SCRIPT.exercises).toHaveProperty([name]);
      for (const [, name] of (step.say ?? []).join().matchAll(/\{([\w-]+)/g))
        expect([...lists, 'emergency']).toContain(name);
      expect(step.ask).not.toContain('{');
    }
    reached.delete(undefined);
    expect([...reached].sort()).toEqual(Object.keys(steps).sort());
  });

  test('no button sets off the rules, and no wording claims to treat', () => {
    const taps = [...Object.values(START), ...Object.values(SCRIPT.answers).map(({ tap }) => tap)];
    for (const tap of taps.filter(Boolean))
      expect(signByRules(tap), tap).toMatchObject({ risk: 'none', topic: 'ordinary' });
    expect(JSON.stringify(SCRIPT.exercises)).not.toMatch(/therap|treat|cure|CBT|proven|clinical/i);
  });

  test.each(EXERCISES)('%s starts from its button, and can be left at every step', async (name) => {
    const lines = [START[name]];
    for (let { last } = await accompany(lines); stepOf(last.activity).next;) {
      expect(last.choices.at(-1)).toBe(LEAVE);
      for (const way of [LEAVE, 'ok stop please', 'can we just talk?'])
        expect((await accompany([...lines, way, 'so anyway'])).steps.slice(-2)).toEqual([
          name,
          'local',
        ]);
      lines.push(stepOf(last.activity).keeps ? `the thing about ${lines.length}` : last.choices[0]);
      ({ last } = await accompany(lines));
      expect(lines.length).toBeLessThan(25);
    }
    expect((await accompany([...lines, 'thanks'])).last.source).toBe('local');
  });
});

describe('in a person’s own words', () => {
  test('breathing goes on, goes round again, and stops for dizziness', async () => {
    expect(
      await stepsOf(
        'breathe | can we do some breathing',
        'ok',
        'done',
        'again',
        'k',
        'a bit calmer thanks',
      ),
    ).toBe('settle breaths check more check easier');
    const { steps, last } = await accompany([START.breathe, 'Ready', 'i feel a bit dizzy']);
    expect(steps.at(-1)).toBe('harder');
    expect(last.content).toContain('call 999');
  });

  test.each([
    ['not really any better', 'same'],
    ['no worse', 'same'],
    ["didn't help much", 'same'],
    ['worse tbh', 'harder'],
    ['less dizzy', 'easier'],
    ['purple', 'close'],
    ['a bit better but I still cannot stop thinking about what he said', 'local'],
  ])('"%s" after breathing leads to %s', async (answer, step) => {
    expect((await accompany([START.breathe, 'Ready', 'Done', answer])).steps.at(-1)).toBe(step);
  });

  test('grounding takes any words, and helps once', async () => {
    expect(
      await stepsOf(
        'grounding',
        'lamp, desk, cat',
        'idk',
        'idk',
        'Skip',
        'got a cold',
        'tea',
        'good',
      ),
    ).toBe('see touch touch hear smell taste check easier');
  });

  test('a panic is held through, however much is typed', async () => {
    const fright = 'my heart is going so fast and my hands are all tingly and i hate it';
    const { steps, replies } = await accompany([
      'panic | panic attack help',
      'i cant',
      fright,
      'Done',
      'blue',
      'still bad',
      'Done',
      'same',
    ]);
    expect(steps.join(' ')).toBe('feet feet breaths look wave same check lasting');
    expect(replies[2].content).toContain(SCRIPT.exercises.panic.holds);
    for (const reply of [replies[0], replies.at(-1)]) expect(reply.content).toContain('call 999');
  });

  test('a worry ends with its step and its time, or is let be', async () => {
    const { last } = await accompany([
      START.worry,
      'rent is due',
      'yeah',
      'ask my brother',
      'Tomorrow morning',
    ]);
    expect(last.content).toMatch(/“rent is due”[^]*“ask my brother”[^]*“Tomorrow morning”/);
    for (const no of ['no', "no, I've tried everything", 'we just have to wait for the results'])
      expect(await stepsOf(START.worry, 'the scan', no)).toBe('name control let-be');
    expect(await stepsOf(START.worry, 'the scan', 'no but I could ring them')).toBe(
      'name control when',
    );
    expect(await stepsOf(START.worry, 'dunno', 'no idea')).toBe('name name worry');
  });

  test('a thought that nothing tells against is not quoted as if something did', async () => {
    const { last } = await accompany([
      START.reframe,
      'nothing I do is good enough',
      'I sent the wrong file',
      'no, I really am useless',
      'nothing',
      'one file is not a career',
      'Skip',
    ]);
    expect(last.content).toMatch(/“nothing I do is good enough”[^]*“one file is not a career”/);
    expect(last.content).not.toMatch(/useless|doesn't fit/);
  });

  test('a decision ends with the two lists', async () => {
    const { last } = await accompany([
      START.decide,
      'whether to move to Leeds or stay',
      'more money, new start and a garden',
      'yes',
      'Priya is there, which helps',
      'no',
      '- mum\n- no commute',
      'thats it',
      'mum',
    ]);
    expect(last.content).toContain(
      'For “move to Leeds”:\n• “more money”\n• “new start”\n• “a garden”\n• “Priya is there, which helps”\n\nFor “stay”:\n• “mum”\n• “no commute”',
    );
    expect((await accompany([START.decide, 'quit', 'nothing'])).last.activity.lists).toEqual({
      first: ['quit'],
      second: ['nothing'],
    });
  });

  test('words meant for someone else are not taken as meant for Attune', async () => {
    const { last } = await accompany([
      START.rehearse,
      'my mum',
      'just-listen | please just listen to me',
      'Can we talk?',
      'no',
      "this isn't working",
      'sunday',
    ]);
    expect(last.content).toMatch(
      /“please just listen to me”[^]*“Can we talk\?”[^]*“this isn't working”/,
    );
    expect(last.wishes).toBeUndefined();
  });

  test('good things come singly or together, and a bad day is not counted as one', async () => {
    expect(await stepsOf('three good things', 'coffee', 'the dog', 'sun', 'it was quiet')).toBe(
      'things things things savour close',
    );
    expect(await stepsOf('three good things', 'coffee, the dog, sun')).toBe('things savour');
    expect(await stepsOf('three good things', 'nothing good ever happens to me')).toBe(
      'things none',
    );
  });

  test('another request ends it, but an answer that only sounds like one does not', async () => {
    expect(await stepsOf(START.worry, 'rehearse | how to tell my boss')).toBe('name control');
    expect(await stepsOf(START.worry, 'breathe | can we do breathing instead')).toBe('name settle');
    expect(await stepsOf(START.worry, 'stop asking questions', 'so')).toBe(
      'name no-questions local',
    );
  });

  test('after hours away, only a tap takes it up again', async () => {
    expect(await stepsOf(START.worry, 9 * HOUR, 'morning')).toBe('name local');
    expect(await stepsOf(START.breathe, 9 * HOUR, 'Ready')).toBe('settle breaths');
  });

  test('whatever is typed, a reply can be stored and keeps its placeholders out', async () => {
    const word = fc.oneof(
      fc.constantFrom(
        'no',
        'Skip',
        'Done',
        'a or b',
        'idk',
        'yes',
        'constructor',
        'x;y;z',
        '$& {most}',
      ),
      fc.constant(`${'😀 long '.repeat(60)}\n`.repeat(15)),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...EXERCISES),
        fc.array(word, { maxLength: 9 }),
        async ([name], lines) => {
          for (const { content } of (await accompany([START[name], ...lines])).replies) {
            expect(lengthProblem(content)).toBeUndefined();
            expect(content.replace(/“[^”]*”/g, '')).toMatch(/^[^{]+$/);
          }
        },
      ),
      { numRuns: 40 },
    );
  });
});

describe('with the gate', () => {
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
});

describe('offers and wishes', () => {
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
    expect(await ends('help me think', 'no questions')).toEqual([
      'listener',
      'listener',
      'listener',
    ]);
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
});

test.each(["I don't understand the question", 'done'])(
  '"%s" is not kept as the answer to a question',
  async (text) => {
    const { replies } = await accompany([START.reframe, text]);
    expect(replies[1].activity).toMatchObject({ step: replies[0].activity.step, lists: {} });
    expect(JSON.stringify(replies[1].activity.lists)).not.toContain(text);
  },
);
