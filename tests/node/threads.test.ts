/** The shipped listener on several threads. The tiny models' loops are too short to be shared. */
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { nodeThreads } from '../../api/threads';
import { onlyFeeling } from '../../common/labels';
import { openCpu } from '../../models/ops/cpu';
import { Runtime } from '../../workers/weights/runtime';
import { weightSource } from '../engine/helpers';

const source = await weightSource('shipped');

/** A segment's products and one row's, and how many threads were left afterwards. */
async function outcomeOn(threads) {
  const runtime = new Runtime(source, { openCpu, threads });
  try {
    const scores = await runtime.run(async (models) => {
      const listener = await models.listener();
      const tokens = listener.frame(listener.tokenizer.encode('my old dog died today'), false);
      const segment = await listener.encode(
        { tokens, feelings: onlyFeeling('sad'), message: 0 },
        [],
      );
      return [await listener.score([segment], [[]]), await listener.score([segment], [[500, 600]])];
    });
    return { scores, threads: runtime.threads };
  } finally {
    await runtime.close();
  }
}

const { scores } = await outcomeOn(undefined);

test.each([2, 3])('%d threads give the same bits as one', async (count) => {
  expect(await outcomeOn(nodeThreads(count))).toEqual({ scores, threads: count });
});

test('a helper that never starts holds up nothing', async () => {
  const absent = { count: 2, startHelper: () => () => {} };
  expect(await outcomeOn(absent)).toEqual({ scores, threads: 2 });
});

/** Takes a chunk of its share, whose count lies two cache lines after the pool, and never does it. */
const LOST_HELPER = `
  const { memory, pool } = require('node:worker_threads').workerData;
  const unclaimed = new Int32Array(memory.buffer, pool + 256, 1);
  while (Atomics.load(unclaimed, 0) <= 0 || Atomics.sub(unclaimed, 0, 1) <= 0);
`;

test('after a helper dies with a chunk, the task is finished on one thread', async () => {
  const startHelper = (workerData) => {
    const helper = new Worker(LOST_HELPER, { eval: true, execArgv: [], workerData });
    return () => void helper.terminate();
  };
  expect(await outcomeOn({ count: 2, limitMs: 300, startHelper })).toEqual({ scores, threads: 1 });
});
