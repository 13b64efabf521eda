/** The portable ops, on TensorFlow.js's WebAssembly backend. */
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import type { Ops } from '../ops';
import { attend } from './attend';
import { embedding } from './embed';
import { linear } from './linear';
import { normalise } from './normalise';
import { sample } from './sample';
import { write } from './write';

/** In a browser, `wasmUrl` is the address of the SIMD build. Node finds the file by itself. */
export async function openCpu(wasmUrl?: string): Promise<Ops> {
  // Threads hang under a strict CSP on a host that sends COOP and COEP.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  if (wasmUrl !== undefined) {
    setWasmPaths({
      'tfjs-backend-wasm.wasm': wasmUrl,
      'tfjs-backend-wasm-simd.wasm': wasmUrl,
      'tfjs-backend-wasm-threaded-simd.wasm': wasmUrl,
    });
  }
  const factory = tf.findBackendFactory('wasm');
  if (!(await tf.setBackend('wasm'))) {
    throw new Error('WebAssembly could not start. Check the connection, or update the browser.');
  }
  return {
    backend: 'wasm',
    stepsPerRead: 1,
    embedding,
    linear,
    normalise,
    attend,
    write,
    sample,
    record: (step) => ({
      replay(times) {
        for (let i = 0; i < times; i++) tf.tidy(step);
      },
      dispose: () => undefined,
    }),
    read: (tensor) => tensor.data<'float32' | 'int32'>(),
    close() {
      tf.removeBackend('wasm');
      tf.registerBackend('wasm', factory);
    },
  };
}
