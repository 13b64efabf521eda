/** Starts the benchmark's workers. */
import { callsTo, type Remote } from '../calls';
import type { AttuneRunner } from '../workers/attune';
import AttuneWorker from '../workers/attune?worker';
import type { Prober } from '../workers/probe';
import ProbeWorker from '../workers/probe?worker';

interface Apis {
  attune: AttuneRunner;
  probe: Prober;
}

const WORKERS: Record<keyof Apis, new () => Worker> = {
  attune: AttuneWorker,
  probe: ProbeWorker,
};

type Start = <Name extends keyof Apis>(name: Name) => Remote<Apis[Name]>;

/** Ends the workers that a task started, once it is done. */
export async function withWorkers<Result>(
  task: (start: Start) => Promise<Result>,
): Promise<Result> {
  const started: Worker[] = [];
  try {
    return await task((name) => {
      const worker = new WORKERS[name]();
      started.push(worker);
      return callsTo(worker);
    });
  } finally {
    for (const worker of started) worker.terminate();
  }
}
