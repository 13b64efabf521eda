/** An exercise takes in answers in a person's own words. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lengthProblem } from '../../common/conversation';
import { SCRIPT } from '../../companion/script';
import { accompany, START, stepsOf } from './accompany';

const HOUR = 3_600_000;
const EXERCISES = Object.entries(SCRIPT.exercises);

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
  expect(await stepsOf('three good things', 'nothing good ever happens to me')).toBe('things none');
});

test('another request ends it, but an answer that only sounds like one does not', async () => {
  expect(await stepsOf(START.worry, 'rehearse | how to tell my boss')).toBe('name control');
  expect(await stepsOf(START.worry, 'breathe | can we do breathing instead')).toBe('name settle');
  expect(await stepsOf(START.worry, 'stop asking questions', 'so')).toBe('name no-questions local');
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

test.each(["I don't understand the question", 'done'])(
  '"%s" is not kept as the answer to a question',
  async (text) => {
    const { replies } = await accompany([START.reframe, text]);
    expect(replies[1].activity).toMatchObject({ step: replies[0].activity.step, lists: {} });
    expect(JSON.stringify(replies[1].activity.lists)).not.toContain(text);
  },
);

test.each(["I can't calm down", 'far from ok', 'I feel less calm', "it won't get better"])(
  '%j is not taken for a panic that is easing',
  async (text) => {
    const { last } = await accompany([START.panic, 'Done', 'Done', 'red', text]);
    expect(['same', 'harder']).toContain(last.activity.step);
  },
);

test.each([
  ['good-things', "can we stop, I'm not in the mood"],
  ['worry', "sorry I don't want to do this right now, maybe later"],
  ['reframe', "actually I don't want to do this, can we just talk about my day"],
  ['decide', 'no thanks'],
])('%s is left by %j', async (name, text) => {
  expect((await accompany([START[name], text])).last.content).toMatch(/we can leave it there/);
});
