/** Stock TensorFlow.js. */
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import wasmUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { Download } from '../../workers/weights/download';
import { answer } from '../calls';
import { loadGraphs } from '../peers/graphs';
import { peerModels } from '../peers/models';
import { openTfjs } from '../peers/tfjs';
import { runner, WEIGHTS_URL } from './runner';

tf.enableProdMode();
tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
// It wants all three names, and takes only the one with SIMD.
setWasmPaths({
  'tfjs-backend-wasm.wasm': wasmUrl,
  'tfjs-backend-wasm-simd.wasm': wasmUrl,
  'tfjs-backend-wasm-threaded-simd.wasm': wasmUrl,
});
// It would ask for the faster of two GPUs, where the others take the default one.
if ('gpu' in navigator) {
  const request = navigator.gpu.requestAdapter.bind(navigator.gpu);
  navigator.gpu.requestAdapter = () => request();
}

const { api } = runner(async ({ backend }) => {
  if (!(await tf.setBackend(backend))) throw new Error(`TensorFlow.js can't start on ${backend}.`);
  const source = await Download.open(WEIGHTS_URL);
  return peerModels(openTfjs(await loadGraphs(source)), source);
});

answer({ ...api });
