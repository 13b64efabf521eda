/** The portable ops, on WebAssembly with SIMD. */
import * as tf from '@tensorflow/tfjs';
import { onlyVariant, type Ops } from '../ops';
import plain from './assembly/index.ts?assemblyscript';
import relaxed from './assembly/index.ts?assemblyscript-relaxed';
import { embedding } from './embed';
import { Heap, type Assembly } from './heap';
import { heapKernels, VARIANTS } from './kernels';
import { lstmKernel } from './lstm';
import { tokenKernels } from './sample';

export async function openCpu(): Promise<Ops> {
  if (!WebAssembly.validate(plain)) {
    throw new Error('This browser has no WebAssembly SIMD. Update it, or try another.');
  }
  const isRelaxed = WebAssembly.validate(relaxed);
  const { instance } = await WebAssembly.instantiate(isRelaxed ? relaxed : plain);
  const heap = new Heap(instance.exports as unknown as Assembly);
  tf.registerBackend('wasm', () => heap);
  await tf.setBackend('wasm');
  const tuning = onlyVariant(VARIANTS.plain);
  return {
    backend: 'wasm',
    device: 'cpu',
    stepsPerRead: 1,
    variants: isRelaxed ? Object.values(VARIANTS) : [VARIANTS.plain],
    tune(chosen) {
      Object.assign(tuning, chosen);
      return Promise.resolve();
    },
    embedding,
    ...heapKernels(heap, tuning),
    ...tokenKernels(heap),
    lstm: lstmKernel(heap),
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
