/** A reply that is chosen, and shown, a sentence at a time, from as many candidates as there is time for. */
import { expect, test, vi } from 'vitest';
import { onlyFeeling } from '../../common/labels';
import { Pace } from '../../workers/writers/listener/pace';
import { writeBySentence } from '../../workers/writers/listener/sentences';

const OCCASION = { feelings: onlyFeeling('sad'), heard: ['my dog died'], said: [] };
const FIRST = 'That is a hard loss.';

/** Writes whichever of these replies go on from the prefix, the likeliest first. A token is a word. */
function listenerOf(...replies) {
  const encode = (text) => text.split(' ');
  const all = replies.map(encode);
  return {
    tokenizer: { encode, decode: (tokens) => tokens.map((token) => ` ${token}`).join('') },
    sampling: { temperatures: [0.4, 0.8], minTokens: 1, maxTokens: 40 },
    async *write(_, { prefix }) {
      yield all
        .filter((tokens) => prefix.every((token, i) => tokens[i] === token))
        .map((tokens) => tokens.slice(prefix.length))
        .map((tokens, rank) => ({ tokens, scores: tokens.map(() => -1 - rank), ended: true }));
    },
  };
}

async function write(
  listener,
  { waitedMs = 0, unwanted = [], progress, occasion = OCCASION } = {},
) {
  const shown = [];
  const since = performance.now() - waitedMs;
  const options = { seed: 0, since, unwanted, onText: (text) => shown.push(text) };
  progress ??= { tokens: [], isShown: false };
  const { content } = await writeBySentence(listener, [], occasion, options, progress);
  return { content, shown, progress };
}

test('a quick reply comes whole, and a slow one a sentence at a time', async () => {
  const listener = listenerOf(`${FIRST} What was he like?`);
  expect(await write(listener)).toMatchObject({ content: `${FIRST} What was he like?`, shown: [] });
  expect((await write(listener, { waitedMs: 2000 })).shown).toEqual([FIRST]);
});

test('a faulty sentence is never shown, and a shown one is never taken back', async () => {
  const listener = listenerOf('My dog died too. It hurts.', `${FIRST} My cat is ill.`);
  expect(await write(listener, { waitedMs: 2000 })).toMatchObject({
    content: FIRST,
    shown: [FIRST],
  });
});

test('a denial, which may be replaced, is not shown early', async () => {
  const listener = listenerOf("You haven't told me his name. What was it?");
  expect((await write(listener, { waitedMs: 2000 })).shown).toEqual([]);
});

test('after a backend fails, another goes on from what was shown', async () => {
  const listener = listenerOf('How very sad for you. Tell me more.', `${FIRST} What was he like?`);
  const { progress } = await write(listener, { unwanted: ['How very sad for you.'] });
  expect((await write(listener, { progress })).content).toBe(`${FIRST} What was he like?`);
});

test('another try neither opens as the refused reply did, nor rewords it', async () => {
  const listener = listenerOf(
    'That is a sad thing.',
    'Oh, that is a hard loss.',
    'What was he like?',
  );
  expect((await write(listener, { unwanted: [FIRST] })).content).toBe('What was he like?');
});

test('it samples cool and then warm, but only warm for another try', async () => {
  const temperaturesFor = async (unwanted) => {
    const listener = listenerOf('My dog died too.');
    const sample = vi.spyOn(listener, 'write');
    await write(listener, { unwanted });
    return sample.mock.calls.map(([, { temperature }]) => temperature);
  };
  expect(await temperaturesFor([])).toEqual([0.4, 0.8, 0.8, 0.8]);
  expect(await temperaturesFor([FIRST])).toEqual([0.8, 0.8, 0.8, 0.8]);
});

/** It writes `free` unprompted, and goes on from an opening with "it?". `odds` are those of good news. */
function tornListener(odds, ...free) {
  const listener = listenerOf(...free);
  return {
    ...listener,
    score: vi.fn(async (_, openings) =>
      openings.map((words) => [Math.log((words.includes('sorry') ? 1 / 2 : odds / 3) / 1000), -9]),
    ),
    async *write(memory, settings) {
      if (settings.prefix.at(-1) !== 'about') yield* listener.write(memory, settings);
      else
        yield [
          { tokens: [settings.prefix[0] === 'How' ? 'it?' : 'it.'], scores: [-1], ended: true },
        ];
    },
  };
}

const CHEER = 'Congratulations on the news!';
const PLAIN = 'That is a big change.';
const SORRY = "I'm sorry about your mum.";
const ASKED = 'How are you feeling about it?';
const read = (...feelings) => ({ ...OCCASION, feelings: onlyFeeling(...feelings) });
const chosen = (...feelings) => ({ ...read(...feelings), isCorrected: true });

test.each([
  ['sure good news is cheered', 20, read('joyful'), [CHEER, PLAIN], CHEER],
  ['doubtful news is not', 4, read('joyful'), [CHEER, PLAIN], PLAIN],
  ['nor in a later sentence', 4, read('joyful'), [`${PLAIN} Enjoy the whisky.`], PLAIN],
  ['with only cheers for it, it asks', 4, read('joyful'), [CHEER], ASKED],
  [
    'it asks where it and the reader disagree',
    0.1,
    read('joyful'),
    ["I'm sorry about that."],
    ASKED,
  ],
  ["the person's word settles a doubt", 0.1, chosen('joyful'), [PLAIN, CHEER], CHEER],
  [
    'a good feeling that they chose sets the tone',
    1,
    chosen('proud'),
    [PLAIN],
    "I'm so glad about it.",
  ],
  ['and so does a bad one', 20, chosen('sad'), [CHEER, PLAIN], "I'm sorry about it."],
  [
    'relief, which can follow a death, is not cheered',
    0.1,
    chosen('content'),
    [CHEER, SORRY],
    SORRY,
  ],
  [
    'a doubtful plan gets no blessing',
    4,
    read('hopeful'),
    ['Good luck tonight!', "I'm proud of you.", "That's good to hear.", PLAIN],
    PLAIN,
  ],
  [
    'a sound one does, though they are worried',
    20,
    read('anxious'),
    ['Good luck tonight!', PLAIN],
    'Good luck tonight!',
  ],
  ['two chosen feelings that are mixed set no tone', 1, chosen('sad', 'proud'), [PLAIN], PLAIN],
])('%s', async (_, odds, occasion, free, expected) => {
  expect((await write(tornListener(odds, ...free), { occasion })).content).toBe(expected);
});

test('it does not ask about doubtful news when told not to ask', async () => {
  const occasion = { ...read('joyful'), noQuestions: true };
  const { content } = await write(tornListener(4, CHEER), { occasion });
  expect(content).toMatch(/listening\.$/);
});

test('the listener is asked for its odds only when a glad sentence would be kept', async () => {
  const listener = tornListener(20, PLAIN, CHEER);
  await write(listener, { occasion: read('joyful') });
  expect(listener.score).not.toHaveBeenCalled();
});

test.each([
  [10, 5, 8],
  [30, 8, 3],
  [120, 30, 1],
])('with steps of %d ms and %d more a candidate, it comes to %d', (fixed, each, settled) => {
  const pace = new Pace();
  pace.record(2, 1000);
  for (let i = 0; i < 12; i++) pace.record(pace.candidates, fixed + each * pace.candidates);
  expect(pace.candidates).toBe(settled);
});
