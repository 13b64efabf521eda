/** Passes over a GPU that is slower than the processor, as a weak integrated one may be. */
import * as tf from '@tensorflow/tfjs';
import { BackendError } from '../../common/errors';
import { openCpu } from '../../models/ops/cpu';
import type { Ops } from '../../models/ops/ops';
import { timeProduct } from '../../models/ops/timing';

/** One thread is timed, and each is taken to give this much of that, which favours the GPU. */
const THREAD_WORTH = 0.5;

async function oneThreadMs(): Promise<number | undefined> {
  const inUse = tf.getBackend();
  const cpu = await openCpu();
  try {
    return await timeProduct(cpu);
  } finally {
    cpu.close();
    await tf.setBackend(inUse);
  }
}

/** Gives the GPU's ops back, or closes them and throws. A GPU that can't be timed is kept. */
export async function unlessSlower(gpu: Ops, threads: number): Promise<Ops> {
  try {
    const gpuMs = await timeProduct(gpu);
    if (gpuMs === undefined) return gpu;
    const cpuMs = (await oneThreadMs()) ?? Infinity;
    if (gpuMs <= cpuMs / Math.max(1, THREAD_WORTH * threads)) return gpu;
    throw new BackendError('This GPU was measured as slower than the processor.');
  } catch (error) {
    gpu.close();
    throw error;
  }
}
