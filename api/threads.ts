/** Helper threads under Node. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { InputError } from '../common/errors';
import { threadsFor, type Threads } from '../models/ops/cpu/threads';

const MOST_THREADS = 64;

/** As text, so that no bundler has a file to find. */
const HELPER = `
  const { module, memory, pool, index } = require('node:worker_threads').workerData;
  new WebAssembly.Instance(module, { env: { memory } }).exports.serve(pool, index);
`;

function threadCount(asked: string | undefined): number {
  if (!asked) return threadsFor(availableParallelism());
  const count = Number(asked);
  if (Number.isInteger(count) && count >= 1 && count <= MOST_THREADS) return count;
  throw new InputError(`ATTUNE_THREADS is "${asked}". It must be from 1 to ${MOST_THREADS}.`);
}

export function nodeThreads(count = threadCount(process.env.ATTUNE_THREADS)): Threads | undefined {
  if (count === 1) return undefined;
  return {
    count,
    startHelper(workerData) {
      const helper = new Worker(HELPER, { eval: true, execArgv: [], workerData });
      // A kernel notices a helper that is lost, and an idle one must not keep the program alive.
      helper.on('error', () => undefined).unref();
      return () => void helper.terminate();
    },
  };
}
