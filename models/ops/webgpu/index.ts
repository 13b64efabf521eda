/** The WGSL ops, on a device of our own under TensorFlow.js's WebGPU backend. */
import '@tensorflow/tfjs-backend-webgpu/dist/flags_webgpu';
import { checkKnownAnswers } from '../known-answers';
import type { Ops } from '../ops';
import { compileKernels } from './kernels';
import { Queue } from './queue';

/** Firefox completes a readback on a 100 ms timer, so one for each token would crawl. */
const STEPS_PER_READ = 8;

/** There is no adapter worth using, as opposed to one on which something failed. */
export class NoAdapterError extends Error {}

/** Rejects, with the reason, unless there is a device that gives the known answers. */
export async function openWebGpu({ allowSoftware }: { allowSoftware: boolean }): Promise<Ops> {
  const adapter = 'gpu' in navigator ? await navigator.gpu.requestAdapter() : null;
  if (!adapter) throw new NoAdapterError('This browser offers no WebGPU adapter.');
  if (isSoftware(adapter) && !allowSoftware) {
    throw new NoAdapterError(
      'The only WebGPU adapter is a software one, which is slower than WebAssembly.',
    );
  }

  const queue = await Queue.open(await adapter.requestDevice(), adapter.info);
  try {
    const ops: Ops = {
      backend: 'webgpu',
      device: nameOf(adapter),
      stepsPerRead: STEPS_PER_READ,
      ...(await compileKernels(queue, isSoftware(adapter))),
      record: (step) => queue.record(step),
      read: (tensor) => queue.read(tensor),
      close() {
        queue.close();
      },
    };
    await checkKnownAnswers(ops);
    return ops;
  } catch (error) {
    queue.close();
    throw error;
  }
}

function nameOf({ info }: GPUAdapter): string {
  return `${info.vendor} ${info.architecture} ${info.description}`;
}

function isSoftware(adapter: GPUAdapter): boolean {
  const names = /swiftshader|llvmpipe|lavapipe|basic render/i;
  return adapter.info.isFallbackAdapter || names.test(nameOf(adapter));
}
