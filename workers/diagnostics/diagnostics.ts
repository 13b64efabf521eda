/** The diagnostics' worker: checks one backend's kernels against the known answers, then times it. */
import { expose } from 'comlink';
import { messageOf } from '../../common/errors';
import { openCpu } from '../../models/ops/cpu';
import { checkKnownAnswers } from '../../models/ops/known-answers';
import type { Ops } from '../../models/ops/ops';
import { timeVariants } from '../../models/ops/timing';
import { everyVariant } from '../../models/ops/variants';
import { openWebGpu } from '../../models/ops/webgpu';
import { Download } from '../weights/download';
import { Models } from '../weights/runtime';
import { browserThreads } from '../weights/threads';
import { measureSpeed } from './speed/turn';
import type { Examination, Examine, Findings } from './client';

type Tell = Parameters<Examine>[1];

async function nameAdapter(tell: Tell): Promise<void> {
  const adapter = 'gpu' in navigator ? await navigator.gpu.requestAdapter() : null;
  if (!adapter) {
    await tell({ knownAnswers: 'no-backend' });
    throw new Error('This browser offers no WebGPU adapter.');
  }
  const { vendor, architecture, description } = adapter.info;
  await tell({
    adapter: [vendor, architecture, description].filter(Boolean).join(', ') || 'not named',
  });
}

async function check(open: () => Promise<Ops>, tell: Tell): Promise<void> {
  try {
    const ops = await open();
    await ops.prepareDecoder();
    for (const choices of everyVariant(ops.variants)) {
      await ops.useVariants(choices);
      await checkKnownAnswers(ops);
    }
    ops.close();
    await tell({ knownAnswers: 'passed' });
  } catch (error) {
    await tell({ knownAnswers: 'failed' });
    throw error;
  }
}

async function examine({ backend, weightsUrl, runs }: Examination, tell: Tell): Promise<Findings> {
  const open = (allowSoftware: boolean): Promise<Ops> =>
    backend === 'wasm' ? openCpu(browserThreads()) : openWebGpu({ allowSoftware });
  if (backend === 'webgpu') await nameAdapter(tell);
  await check(() => open(true), tell);

  // A software adapter is refused here, since its time would pass for a GPU's.
  const ops = await open(false);
  const models = new Models(ops, await Download.open(weightsUrl));
  const both = { reader: await models.reader(), listener: await models.listener() };
  const variants = await timeVariants(ops);
  await ops.useVariants(variants);
  const speed = await measureSpeed(both, runs, (done) => {
    void tell({ done });
  });
  return { speed, variants, threads: ops.threads };
}

export function serveDiagnostics(): void {
  expose(((examination, tell) =>
    examine(examination, tell).catch((error: unknown) => ({
      problem: messageOf(error),
    }))) satisfies Examine);
}
