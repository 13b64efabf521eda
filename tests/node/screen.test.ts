import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { contextTokens, SEP } from '../../models/reader/context';
import { partsOf } from '../../models/reader/spans';
import { parseManifest } from '../../models/weights/manifest';
import { openModels, readBytes } from '../engine/helpers';

const [first, second] = await Promise.all(
  (await openModels('tiny', 'tiny-context')).map((models) => models.reader()),
);
const byWord = { encode: (text) => text.match(/\S+/g) ?? [] };
const words = (count, word) => Array(count).fill(word).join(' ');
const CONTEXT = { question: 'What was he like?', earlier: ['my dog died this morning'] };

test('the reader of version 1 has no cues, and takes no notice of a context', async () => {
  const alone = await first.screen('yeah', { earlier: [] });
  expect(alone.windows[0].cues).toEqual({});
  expect(await first.screen('yeah', CONTEXT)).toEqual(alone);
});

test('the reader of version 2 names its own topics and cues', async () => {
  const [{ topics, cues }] = (await second.screen('yeah', CONTEXT)).windows;
  expect(Object.keys(topics)).toContain('overdose');
  expect(Object.keys(cues)).toContain('cannot-call');
});

test('a message with no tokens has no spans', async () => {
  expect(await second.screen('你好', CONTEXT)).toEqual({ windows: [], parts: [] });
});

test("a long message's sentences are read in its context, and leave no tensor behind", async () => {
  const sentence = 'I start my new job on Monday!';
  const tensors = tf.memory().numTensors;
  const { parts } = await second.screen(words(6, sentence), CONTEXT);
  expect(parts[0]).toEqual((await second.screen(sentence, CONTEXT)).windows[0]);
  expect(tf.memory().numTensors).toBe(tensors);
});

test('a context keeps the end of each part, and the older message gives way', () => {
  const earlier = ['unread', `${words(30, 'old')} end`, `${words(50, 'new')} last`];
  const tokens = contextTokens(byWord, { question: words(9, 'asked'), earlier }, 64);
  const part = (number) => tokens.filter((t) => t.part === number).map(({ id }) => id);
  expect([0, 1, 2].map((number) => part(number).length)).toEqual([10, 41, 13]);
  expect(part(1).slice(-2)).toEqual(['last', SEP]);
  expect(part(2).slice(-2)).toEqual(['end', SEP]);
});

test('a short message has no parts', () => {
  expect(partsOf(`${words(10, 'a')}. ${words(10, 'b')}.`, byWord, 126)).toEqual([]);
});

test('a sentence of a few words stays with its neighbour', () => {
  const parts = partsOf(`${words(20, 'a')}. Goodbye. ${words(20, 'b')}.`, byWord, 126);
  expect(parts.map((part) => part.length)).toEqual([21, 20]);
});

test('a message with no full stops is read in parts that overlap', () => {
  const text = Array.from({ length: 100 }, (_, i) => i).join(' ');
  const parts = partsOf(text, byWord, 126).map((part) => ` ${part.join(' ')} `);
  for (let i = 0; i <= 90; i++) {
    const run = Array.from({ length: 10 }, (_, j) => i + j).join(' ');
    expect(parts.some((part) => part.includes(` ${run} `))).toBe(true);
  }
  expect(Math.max(...partsOf(text, byWord, 126).map((part) => part.length))).toBeLessThan(33);
});

test("a manifest is refused if its reader lacks one of the gate's topics", async () => {
  const text = new TextDecoder().decode(
    await readBytes('tests/fixtures/tiny-context/manifest.json'),
  );
  const manifest = JSON.parse(text);
  manifest.reader.topics[1] = 'weather';
  const bytes = new TextEncoder().encode(JSON.stringify(manifest));
  expect(() => parseManifest(bytes)).toThrow('reader.topics');
});
