/** The decoder's memory and its batches of candidates. Its parity is in `decoder-parity.ts`. */
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test, vi } from 'vitest';
import { sum } from '../../common/arrays';
import { BackendError } from '../../common/errors';
import { onlyFeeling } from '../../common/labels';
import { MOST_CONVERSATIONS } from '../../workers/memory/recent';
import { SegmentMemory } from '../../workers/memory/segment-memory';
import { expectClose, mapStore, openModels, writeAll } from './helpers';

const [models] = await openModels('tiny-decoder');
const listener = await models.listener();
const { config } = listener;

const talk = (count, topic = 'dog') =>
  Array.from({ length: count }, (_, i) => ({
    content: i % 2 ? `oh ${i}` : `my ${topic} is ${i}`,
    feelings: i % 2 ? null : onlyFeeling('sad'),
  }));
const tokensOf = ({ content }) => listener.tokenizer.encode(content).length + 2;
const scoresOver = async (memory) => (await listener.score(memory, [[5, 6, 7]])).flat();

/** Reads a transcript a message at a time, as a conversation does. */
async function follow(memory, transcript, options) {
  let recalled;
  for (let count = 1; count <= transcript.length; count++) {
    recalled = await memory.recall(listener, transcript.slice(0, count), options);
  }
  return recalled;
}

describe('memory', () => {
  const transcript = talk(17);
  const notes = ['My name is Jo'];

  test('after it has slid, a reload encodes only the new message and gives the same bits', async () => {
    const store = mapStore();
    const unbroken = new SegmentMemory(store);
    await follow(unbroken, transcript.slice(0, -1), { notes });
    const reloaded = new SegmentMemory({ ...store, set: async () => {}, keepOnly: async () => {} });
    const expected = await scoresOver(await unbroken.recall(listener, transcript, { notes }));
    store.records.delete([...store.records.keys()].at(-1));

    const recalled = await reloaded.recall(listener, transcript, { notes });
    expect(recalled[1].message).toBeGreaterThan(5);
    expect(reloaded.encodedTokens).toBe(tokensOf(transcript.at(-1)));
    expect(await scoresOver(recalled)).toEqual(expected);
  });

  test('takes 16 bits for each number of a key or a value', async () => {
    const [, { tokens, states }] = await new SegmentMemory().recall(listener, talk(1));
    const numbers = config.layers * 2 * config.keyValueHeads * config.headWidth;
    expect(states.byteLength).toBe(2 * numbers * tokens.length);
  });

  test('of 500 turns is rebuilt from one memory of them, and only the tail is tokenised', async () => {
    const [long, memory] = [talk(999), new SegmentMemory()];
    const encode = vi.spyOn(listener.tokenizer, 'encode');
    const scores = await scoresOver(await memory.recall(listener, long));
    expect(encode.mock.calls.length).toBeLessThan(20);
    encode.mockRestore();
    expect(memory.encodedTokens).toBeLessThanOrEqual(
      1 + config.memoryTokens + tokensOf(long.at(-1)),
    );

    const before = memory.encodedTokens;
    expect(await scoresOver(await memory.recall(listener, long.slice(-41)))).toEqual(scores);
    expect(memory.encodedTokens).toBe(before);
  });

  test.each([[['My name is Al']], [[]]])('keeps nothing of a note once it is %j', async (now) => {
    const store = mapStore();
    const memory = new SegmentMemory(store);
    await memory.recall(listener, talk(3, 'cat'), { notes, conversation: 'other' });
    await follow(memory, transcript, { notes, conversation: 'this' });
    const before = [...store.records.keys()].filter((key) => key !== 'index');

    // Even if the rebuild is stopped before it starts.
    await memory.recall(listener, transcript, { notes: now, signal: AbortSignal.abort() });
    expect(before.filter((key) => store.records.has(key))).toEqual([]);
    const options = { notes: now, conversation: 'this' };
    const recalled = await memory.recall(listener, transcript, options);
    expect(recalled).toEqual(await new SegmentMemory().recall(listener, transcript, options));
  });

  test('is stored for the few conversations last used', async () => {
    const store = mapStore();
    const topics = ['dog', 'cat', 'job', 'car'].slice(0, MOST_CONVERSATIONS + 1);
    const encodedFor = async (conversation) => {
      const memory = new SegmentMemory(store);
      await memory.recall(listener, talk(1, conversation), { conversation });
      return memory.encodedTokens;
    };
    for (const topic of topics) await encodedFor(topic);
    expect(store.records.size).toBe(MOST_CONVERSATIONS + 2); // with the pinned segment and the index
    for (const topic of topics.slice(1)) expect(await encodedFor(topic)).toBe(0);
    expect(await encodedFor(topics[0])).toBeGreaterThan(0);
  });

  test('stays when another conversation, or a draft, is given other notes', async () => {
    const [store, allNotes] = [mapStore(), ['I keep bees', 'My name is Al']];
    const encodedFor = async (conversation, note, isDraft = false) => {
      const memory = new SegmentMemory(store);
      const options = { conversation, notes: [note], allNotes, isDraft };
      await memory.recall(listener, talk(1, conversation), options);
      return memory.encodedTokens;
    };
    await encodedFor('dog', allNotes[0]);
    await encodedFor('cat', allNotes[1]);
    await encodedFor('dog', allNotes[1], true);
    expect([await encodedFor('dog', allNotes[0]), await encodedFor('cat', allNotes[1])]).toEqual([
      0, 0,
    ]);
  });

  test('has a draft ready, and stores it only when it is sent', async () => {
    const store = mapStore();
    const memory = new SegmentMemory(store);
    await follow(memory, transcript.slice(0, -1));
    const before = [...store.records.keys()];
    await memory.recall(listener, transcript, { isDraft: true });
    expect([...store.records.keys()]).toEqual(before);

    const encoded = memory.encodedTokens;
    await memory.recall(listener, transcript);
    expect(memory.encodedTokens).toBe(encoded);
    const reloaded = new SegmentMemory(store);
    await reloaded.recall(listener, transcript);
    expect(reloaded.encodedTokens).toBe(0);
  });

  test('goes on from where a stop left it, with no tensor behind', async () => {
    const [memory, stop, tensors] = [
      new SegmentMemory(),
      new AbortController(),
      tf.memory().numTensors,
    ];
    const { toHalves } = models.ops;
    const spy = vi.spyOn(models.ops, 'toHalves').mockImplementation((...given) => {
      if (spy.mock.calls.length === 2 * config.layers + 1) stop.abort();
      return toHalves(...given);
    });
    expect(await memory.recall(listener, talk(3), { signal: stop.signal })).toEqual([]);
    spy.mockRestore();
    expect(tf.memory().numTensors).toBe(tensors);
    expect(await memory.recall(listener, talk(3))).toHaveLength(4);
    expect(memory.encodedTokens).toBe(1 + sum(talk(3).map(tokensOf)));
  });

  test('that is not finite is a failure of the backend, and is not stored', async () => {
    const { read } = models.ops;
    const spy = vi.spyOn(models.ops, 'read');
    spy.mockImplementation(async (tensor) => (await read(tensor)).with(3, 0x7e00));
    const store = mapStore();
    await expect(new SegmentMemory(store).recall(listener, talk(1))).rejects.toThrow(BackendError);
    spy.mockRestore();
    expect([...store.records.keys()]).toEqual(['index']);
  });
});

describe('a batch of candidates', async () => {
  const memory = await new SegmentMemory().recall(listener, talk(9));
  const settings = {
    candidates: 8,
    temperature: 1,
    minP: 0.05,
    minTokens: 18,
    maxTokens: 18,
    seed: 3,
  };
  const write = (more) => writeAll(listener, memory, { ...settings, ...more });
  // A key that has been through 16 bits can tip the rounding of an 8-bit activation.
  const tolerance = models.ops.backend === 'wasm' ? 0.15 : 0.01;

  test('differ, come again with their seed, and each has the likelihoods that it gets alone', async () => {
    const written = await write();
    expect(new Set(written.map(({ tokens }) => tokens.join())).size).toBe(8);
    expect(await write()).toEqual(written);
    const alone = await listener.score(
      memory,
      written.map(({ tokens }) => tokens),
    );
    written.forEach(({ scores }, i) => expectClose(scores, alone[i].slice(0, -1), 1e-3));
  });

  test('are not changed by one that stops early', async () => {
    const all = await write();
    const [first, ...rest] = await write({
      isEnough: (tokens) => tokens.join().startsWith(all[0].tokens.slice(0, 3).join()),
    });
    expect(first.tokens).toEqual(all[0].tokens.slice(0, Math.max(3, models.ops.stepsPerRead)));
    expect(rest.map(({ tokens }) => tokens)).toEqual(all.slice(1).map(({ tokens }) => tokens));
  });

  test('go on from a prefix as if they had written it', async () => {
    const prefix = [40, 41, 42, 43, 44];
    for (const { tokens, scores } of await write({ prefix, candidates: 2, maxTokens: 6 })) {
      const [whole] = await listener.score(memory, [[...prefix, ...tokens]]);
      expectClose(scores, whole.slice(prefix.length, -1), tolerance);
    }
  });

  test('leave no tensor behind, and are refused past the room that there is', async () => {
    const before = tf.memory().numTensors;
    const stopped = listener.write(memory, { ...settings, prefix: [9] });
    await stopped.next();
    await stopped.return();
    await expect(write({ maxTokens: 200 })).rejects.toThrow('no room for 8 × 200');
    expect(tf.memory().numTensors).toBe(before);
  });
});
