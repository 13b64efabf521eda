/** The ops on WebAssembly with SIMD, on one thread or on several. */
import * as tf from '@tensorflow/tfjs';
import type { Ops } from '../ops';
import { defaultVariants } from '../variants';
import { decoderKernels } from './decoder-kernels';
import { embeddingOf } from './embed';
import { Heap } from './heap';
import { heapKernels } from './kernels';
import { LINEAR_VARIANTS, linearOf, pack } from './linear';
import { lstmKernel } from './lstm';
import { Assembly } from './module';
import { tokenKernels } from './sample';
import { ThreadPool, type Threads } from './threads';

export async function openCpu(threads?: Threads): Promise<Ops> {
  const assembly = await Assembly.open(threads !== undefined);
  const heap = new Heap(assembly);
  const pool = threads && new ThreadPool(heap, threads);
  tf.registerBackend('wasm', () => heap);
  await tf.setBackend('wasm');
  const variants = {
    linear: assembly.isRelaxed ? Object.values(LINEAR_VARIANTS) : [LINEAR_VARIANTS.plain],
    linear4: [...assembly.linear4Variants().keys()],
  };
  const choices = defaultVariants(variants);
  return {
    backend: 'wasm',
    device: 'cpu',
    threads: threads?.count ?? 1,
    stepsPerRead: 1,
    variants,
    useVariants(chosen) {
      Object.assign(choices, chosen);
      return Promise.resolve();
    },
    embedding: (table) => embeddingOf(heap, pack(heap, table)),
    linear: (matrix, bias) => linearOf(heap, choices, pack(heap, matrix), bias),
    tiedEmbedding(table) {
      const packed = pack(heap, table);
      return { embedding: embeddingOf(heap, packed), linear: linearOf(heap, choices, packed) };
    },
    ...heapKernels(heap),
    ...decoderKernels(heap, choices, pool),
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
      pool?.close();
      tf.removeBackend('wasm');
    },
  };
}
