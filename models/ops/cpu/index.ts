/** The portable ops, on WebAssembly with SIMD. */
import * as tf from '@tensorflow/tfjs';
import type { Ops } from '../ops';
import compiled from './assembly/index.ts?assemblyscript';
import { embedding } from './embed';
import { Heap, type Assembly } from './heap';
import { heapKernels } from './kernels';
import { normalise } from './normalise';
import { tokenKernels } from './sample';

export async function openCpu(): Promise<Ops> {
  if (!WebAssembly.validate(compiled)) {
    throw new Error('This browser has no WebAssembly SIMD. Update it, or try another.');
  }
  const { instance } = await WebAssembly.instantiate(compiled);
  const heap = new Heap(instance.exports as unknown as Assembly);
  tf.registerBackend('wasm', () => heap);
  await tf.setBackend('wasm');
  return {
    backend: 'wasm',
    stepsPerRead: 1,
    embedding,
    normalise,
    ...heapKernels(heap),
    ...tokenKernels(heap),
    record: (step) => ({
      replay(times) {
        for (let i = 0; i < times; i++) tf.tidy(step);
      },
      dispose: () => undefined,
    }),
    read: (tensor) => tensor.data<'float32' | 'int32'>(),
    close() {
      tf.removeBackend('wasm');
    },
  };
}
