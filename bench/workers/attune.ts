/** Attune, loaded and with its kernels timed as the app's worker does it. */
import type { Listener } from '../../models/listener/listener';
import { NoAdapterError, openWebGpu } from '../../models/ops/webgpu';
import type { Reader } from '../../models/reader/reader';
import { openInBrowser } from '../../workers/weights/browser-runtime';
import type { Runtime } from '../../workers/weights/runtime';
import { timeKernelsOnce } from '../../workers/weights/kernel-timing';
import { answer } from '../calls';
import { countGpuWork } from './gpu-work';
import { runner, WEIGHTS_URL, type Opening } from './runner';

let opened: Runtime | undefined;

function runtime(): Runtime {
  if (!opened) throw new Error('The runtime is not open.');
  return opened;
}

async function load({ backend }: Opening): Promise<{ reader: Reader; listener: Listener }> {
  opened = (await openInBrowser({ weightsUrl: WEIGHTS_URL, backend })).runtime;
  await opened.warmUp();
  if (opened.backend !== backend) throw new Error(opened.fallbackReason);
  return opened.run(async (models) => ({
    reader: await models.reader(),
    listener: await models.listener(),
  }));
}

const { api: shared } = runner(load, () => timeKernelsOnce(runtime(), false));

const api = {
  ...shared,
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
  gpuWork: async () => countGpuWork((await load({ backend: 'webgpu' })).listener),
};

export type AttuneRunner = typeof api;
answer(api);
