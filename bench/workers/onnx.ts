/** onnxruntime-web, in its smallest build for each backend. */
import { Download } from '../../workers/weights/download';
import { answer } from '../calls';
import { peerModels } from '../peers/models';
import { openOnnx } from '../peers/onnx';
import { openOnnxCache, pathOf } from './onnx-cache';
import { runner, WEIGHTS_URL } from './runner';

const { api } = runner(async ({ backend, product = 'dynamic' }) => {
  const [ort, cache, source] = await Promise.all([
    backend === 'wasm' ? import('onnxruntime-web/wasm') : import('onnxruntime-web/webgpu'),
    openOnnxCache(),
    Download.open(WEIGHTS_URL),
  ]);
  const peer = await openOnnx(ort, backend, async (graph) => {
    const response = await cache.match(pathOf(graph, product));
    if (!response) throw new Error(`${pathOf(graph, product)} has not been made.`);
    return new Uint8Array(await response.arrayBuffer());
  });
  return peerModels(peer, source);
});

answer({ ...api });
