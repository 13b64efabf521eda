/** The WGSL ops, on a device of our own under TensorFlow.js's WebGPU backend. */
import '@tensorflow/tfjs-backend-webgpu/dist/flags_webgpu';
import { BackendError } from '../../../common/errors';
import { once } from '../../../common/once';
import { checkKnownAnswers } from '../known-answers';
import type { Ops } from '../ops';
import { decoderKernels } from './decoder-kernels';
import { compileKernels } from './kernels';
import { compileLinear } from './linear';
import { linear4Kernel, OPTIONAL_FEATURES } from './linear4';
import { Queue } from './queue';

/** Firefox completes a readback on a 100 ms timer, so one for each token would crawl. */
const STEPS_PER_READ = 8;
/** How long a submit may take before the GPU counts as hung. A software adapter needs minutes. */
const SUBMIT_LIMIT_MS = { hardware: 4000, software: 600_000 };

/** There is no adapter worth using, as opposed to one on which something failed. */
export class NoAdapterError extends BackendError {}

/** Rejects, with the reason, unless there is a device that gives the known answers. */
export async function openWebGpu({ allowSoftware }: { allowSoftware: boolean }): Promise<Ops> {
  const adapter = 'gpu' in navigator ? await navigator.gpu.requestAdapter() : null;
  if (!adapter) throw new NoAdapterError('This browser offers no WebGPU adapter.');
  if (isSoftware(adapter) && !allowSoftware) {
    throw new NoAdapterError(
      'The only WebGPU adapter is a software one, which is slower than WebAssembly.',
    );
  }

  const requiredFeatures = OPTIONAL_FEATURES.filter((feature) => adapter.features.has(feature));
  const device = await adapter.requestDevice({ requiredFeatures });
  const limit = SUBMIT_LIMIT_MS[isSoftware(adapter) ? 'software' : 'hardware'];
  const queue = await Queue.open(device, adapter.info, limit);
  try {
    const [kernels, linear] = await Promise.all([
      compileKernels(queue),
      compileLinear(queue, isSoftware(adapter)),
    ]);
    const linear4 = linear4Kernel(queue, adapter, isSoftware(adapter));
    const decoder = decoderKernels(queue, linear4);
    const ops: Ops = {
      backend: 'webgpu',
      device: nameOf(adapter),
      threads: 1,
      stepsPerRead: STEPS_PER_READ,
      variants: { linear: linear.variants.names, linear4: linear4.variants.names },
      async useVariants(choices) {
        if (choices.linear) await linear.variants.use(choices.linear);
        if (choices.linear4 && ops.isDecoderPrepared()) await linear4.variants.use(choices.linear4);
      },
      ...kernels,
      ...linear.ops,
      ...decoder,
      prepareDecoder: once(async () => {
        await decoder.prepareDecoder();
        await checkKnownAnswers(ops);
      }),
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
