/** A reply that is chosen, and shown, a sentence at a time, from as many candidates as there is time for. */
import { expect, test } from 'vitest';
import { onlyFeeling } from '../../common/labels';
import { Pace } from '../../workers/writers/listener/pace';
import { writeBySentence } from '../../workers/writers/listener/sentences';

const OCCASION = { feelings: onlyFeeling('sad'), heard: ['my dog died'], said: [] };
const FIRST = 'That is a hard loss.';

/** Writes whichever of these replies go on from the prefix, the likeliest first. A token is a word. */
function listenerOf(...replies) {
  const words = [...new Set(replies.flatMap((reply) => reply.split(' ')))];
  const all = replies.map((reply) => reply.split(' ').map((word) => words.indexOf(word)));
  return {
    tokenizer: { decode: (tokens) => tokens.map((token) => ` ${words[token]}`).join('') },
    sampling: { temperatures: [0.4, 0.8], minTokens: 1, maxTokens: 40 },
    async *write(_, { prefix }) {
      yield all
        .filter((tokens) => prefix.every((token, i) => tokens[i] === token))
        .map((tokens) => tokens.slice(prefix.length))
        .map((tokens, rank) => ({ tokens, scores: tokens.map(() => -1 - rank), ended: true }));
    },
  };
}

async function write(listener, { waitedMs = 0, unwanted = [], progress } = {}) {
  const shown = [];
  const since = performance.now() - waitedMs;
  const options = { seed: 0, since, unwanted, onText: (text) => shown.push(text) };
  progress ??= { tokens: [], isShown: false };
  const { content } = await writeBySentence(listener, [], OCCASION, options, progress);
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
