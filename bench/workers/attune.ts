/** Attune, loaded and with its kernels timed as the app's worker does it. */
import { NoAdapterError, openWebGpu } from '../../models/ops/webgpu';
import { Turns, type TurnModels } from '../../workers/diagnostics/speed/turn';
import { openInBrowser } from '../../workers/weights/browser-runtime';
import type { Runtime } from '../../workers/weights/runtime';
import { timeKernelsOnce } from '../../workers/weights/kernel-timing';
import { browserThreads } from '../../workers/weights/threads';
import { answer } from '../calls';
import { countGpuWork } from './gpu-work';
import { WEIGHTS_URL, type Opening, type Runner } from './runner';

let turns: Turns | undefined;

function opened(): Turns {
  if (!turns) throw new Error('The runtime is not open.');
  return turns;
}

async function load({ backend, threads }: Opening): Promise<TurnModels & { runtime: Runtime }> {
  const helpers = threads > 1 ? browserThreads() : undefined;
  const options = { weightsUrl: WEIGHTS_URL, backend };
  const { runtime } = await openInBrowser(options, helpers && { ...helpers, count: threads });
  await runtime.warmUp();
  if (runtime.backend !== backend) throw new Error(runtime.fallbackReason);
  if (backend === 'wasm' && runtime.threads !== threads)
    throw new Error(`The kernels have ${runtime.threads} threads in place of ${threads}.`);
  return runtime.run(async (models) => ({
    runtime,
    reader: await models.reader(),
    listener: await models.listener(),
  }));
}

const runner: Runner = {
  async start(opening) {
    await new Turns(await load(opening)).turn();
  },
  async open(opening) {
    const models = await load(opening);
    await timeKernelsOnce(models.runtime, false);
    turns = await Turns.open(models);
  },
  turnMs: () => opened().turnMs(),
  stepMs: (rows) => opened().stepMs(rows),
  segmentMs: () => opened().segmentMs(),
};

const api = {
  ...runner,
  /** Why there is no adapter to use, if there is none. A kernel that fails is an error. */
  async whyNoGpu(allowSoftware: boolean): Promise<string | undefined> {
    try {
      (await openWebGpu({ allowSoftware })).close();
      return undefined;
    } catch (error) {
      if (error instanceof NoAdapterError) return error.message;
      throw error;
    }
  },
  gpuWork: async () => countGpuWork((await load({ backend: 'webgpu', threads: 1 })).listener),
};

export type AttuneRunner = typeof api;
answer(api);
