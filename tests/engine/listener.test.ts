import * as tf from '@tensorflow/tfjs';
import { describe, expect, test, vi } from 'vitest';
import { onlyFeeling } from '../../common/labels';
import { SegmentMemory } from '../../workers/memory/segment-memory';
import tiny from '../fixtures/tiny.json';
import { expectClose, mapStore, openModels } from './helpers';

const [models] = await openModels('tiny');
const listener = await models.listener();
const transcript = tiny.conversation
  .slice(0, 9)
  .map((content, i) => ({ content, feelings: i % 2 ? null : onlyFeeling('sad') }));
const scoresOver = async (memory) => (await listener.score(memory, [[5, 6, 7]])).flat();
const fromScratch = async (said) => scoresOver(await new SegmentMemory().recall(listener, said));

describe('memory', () => {
  test('holds only the last whole segments that fit', async () => {
    const memory = await new SegmentMemory().recall(listener, transcript);
    const held = memory.flatMap(({ tokens }) => tokens).length;
    expect(held).toBeLessThanOrEqual(listener.config.memoryTokens);
    expect(held).toBeGreaterThan(listener.config.memoryTokens - listener.config.segmentTokens);
    expect(memory[0].message).toBeGreaterThan(0);
  });

  test('after a reload encodes only the new message, and gives the very same scores', async () => {
    const store = mapStore();
    const unbroken = new SegmentMemory(store);
    for (let count = 1; count < transcript.length; count++) {
      await unbroken.recall(listener, transcript.slice(0, count));
    }
    const reloaded = new SegmentMemory({ ...store, set: async () => {}, keepOnly: async () => {} });
    const scores = await scoresOver(await reloaded.recall(listener, transcript));
    expect(reloaded.encodedTokens).toBe(
      listener.tokenizer.encode(transcript.at(-1).content).length + 1,
    );
    expect(scores).toEqual(await scoresOver(await unbroken.recall(listener, transcript)));
    expect(scores).toEqual(await fromScratch(transcript));
  });

  test('holds when the start of a long conversation is left out', async () => {
    const long = [...transcript, ...transcript, ...transcript];
    const memory = new SegmentMemory();
    await memory.recall(listener, long);
    const before = memory.encodedTokens;
    const scores = await scoresOver(await memory.recall(listener, long.slice(9)));
    expect(memory.encodedTokens).toBe(before);
    expect(scores).toEqual(await fromScratch(long));
  });

  test('encodes only the last message when it is edited, or its feeling corrected', async () => {
    const before = [...transcript, ...transcript.slice(1), ...transcript.slice(1, -1)];
    const said = { content: 'my dog is ill', feelings: onlyFeeling('sad') };
    const memory = new SegmentMemory(mapStore());
    for (const changed of [{ feelings: onlyFeeling('afraid') }, { content: 'my cat is ill' }]) {
      await memory.recall(listener, [...before, said, { content: 'oh no', feelings: null }]);
      const [encoded, last] = [memory.encodedTokens, { ...said, ...changed }];
      const scores = await scoresOver(await memory.recall(listener, [...before, last]));
      expect(memory.encodedTokens - encoded).toBe(
        listener.tokenizer.encode(last.content).length + 1,
      );
      expect(scores).toEqual(await fromScratch([...before, last]));
    }
  });

  test('is rebuilt when a record is lost', async () => {
    const store = mapStore();
    await new SegmentMemory(store).recall(listener, transcript);
    store.records.delete([...store.records.keys()][1]);
    const scores = await scoresOver(await new SegmentMemory(store).recall(listener, transcript));
    expect(scores).toEqual(await fromScratch(transcript));
  });

  test('is stale once a feeling is corrected', async () => {
    const memory = new SegmentMemory(mapStore());
    const before = await scoresOver(await memory.recall(listener, transcript));
    const corrected = transcript.with(8, { ...transcript[8], feelings: onlyFeeling('joyful') });
    const after = await scoresOver(await memory.recall(listener, corrected));
    expect(after).not.toEqual(before);
    expect(after).toEqual(await fromScratch(corrected));
  });
});

describe('a batch of candidates', async () => {
  const memory = await new SegmentMemory().recall(listener, transcript);
  const writing = {
    candidates: 5,
    temperature: 1,
    minP: 0.05,
    noRepeat: 3,
    minTokens: 2,
    maxTokens: 11,
  };
  async function write(seed) {
    let written;
    for await (written of listener.write(memory, { ...writing, seed }));
    return written;
  }

  test('differs from one to the next, and comes again with its seed', async () => {
    const written = await write(3);
    expect(new Set(written.map(({ tokens }) => tokens.join())).size).toBe(5);
    expect(await write(3)).toEqual(written);
    expect(await write(4)).not.toEqual(written);
  });

  test('has the likelihoods that each candidate gets alone', async () => {
    for (const { tokens, ended, scores } of await write(3)) {
      const [alone] = await listener.score(memory, [tokens]);
      expectClose(scores, alone.slice(0, ended ? undefined : -1), 0.005);
    }
  });

  test('is scored as its candidates are one by one, whatever their lengths', async () => {
    const replies = [[4, 9, 30, 7], [], [100, 4]];
    const together = await listener.score(memory, replies);
    for (const [i, reply] of replies.entries()) {
      expectClose(together[i], (await listener.score(memory, [reply]))[0], 1e-4);
    }
  });

  test('leaves no tensor behind, even when it is stopped', async () => {
    const before = tf.memory().numTensors;
    await write(1);
    await scoresOver(memory);
    const stopped = listener.write(memory, { ...writing, seed: 1 });
    await stopped.next();
    await stopped.return();
    expect(tf.memory().numTensors).toBe(before);
  });
});

describe('memory on the backend', () => {
  /** Runs a task, and gives the first tensor's rows in each call that it made to an op. */
  async function rowsIn(op, task) {
    const spy = vi.spyOn(models.ops, op);
    await task();
    const rows = spy.mock.calls.map(([tensor]) => tensor.shape[0]);
    spy.mockRestore();
    return rows;
  }

  test('is moved there once, and gives the same scores wherever it lies', async () => {
    const memory = await new SegmentMemory().recall(listener, transcript);
    const expected = await scoresOver(memory);
    expect(await rowsIn('write', () => scoresOver(memory))).toEqual([]);

    await fromScratch(transcript.toReversed());
    let scores;
    const moves = await rowsIn('write', async () => (scores = await scoresOver(memory)));
    expect(moves.length).toBeGreaterThan(0);
    expect(scores).toEqual(expected);
  });

  test('refuses more than it can hold', async () => {
    const memory = await new SegmentMemory().recall(listener, transcript);
    const copies = memory.map((segment) => ({ ...segment, states: segment.states.slice() }));
    await expect(
      scoresOver([
        ...memory,
        ...copies,
        ...copies.map((each) => ({ ...each, states: each.states.slice() })),
      ]),
    ).rejects.toThrow('holds 44 tokens');
  });

  test('a candidate that has ended is decoded no further, and the others are as they were', async () => {
    const memory = await new SegmentMemory().recall(listener, transcript);
    const writing = { candidates: 3, temperature: 1, minP: 0.05, noRepeat: 3, seed: 1 };
    const write = async () => {
      let written;
      for await (written of listener.write(memory, { ...writing, minTokens: 20, maxTokens: 20 }));
      return written;
    };
    const unended = await write();

    // The tiny listener never ends of itself, so candidate 0 is shown to have ended at its second token.
    const { read } = models.ops;
    const spy = vi.spyOn(models.ops, 'read');
    spy.mockImplementation(async (tensor) =>
      (await read(tensor)).with(2 * (2 * 3), models.manifest.listener.tokens.end),
    );
    let written;
    const rows = await rowsIn('sample', async () => (written = await write()));
    spy.mockRestore();

    expect([rows[0], rows.at(-1)]).toEqual([3, 2]);
    expect(written[0]).toMatchObject({ tokens: unended[0].tokens.slice(0, 1), ended: true });
    for (const index of [1, 2]) {
      expect(written[index].tokens).toEqual(unended[index].tokens);
      expectClose(written[index].scores, unended[index].scores, 0.005);
    }
  });
});
