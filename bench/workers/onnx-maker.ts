/** Makes the ONNX files, apart from the worker that is timed on loading them. */
import { Download } from '../../workers/weights/download';
import { answer } from '../calls';
import { GRAPHS } from '../peers/algebra';
import { loadGraphs } from '../peers/graphs';
import { exportOnnx, type ProductName } from '../peers/onnx-export';
import { openOnnxCache, pathOf } from './onnx-cache';
import { WEIGHTS_URL } from './runner';

const api = {
  async make(product: ProductName): Promise<void> {
    const cache = await openOnnxCache();
    if (await cache.match(pathOf('decoder', product))) return;
    const graphs = await loadGraphs(await Download.open(WEIGHTS_URL));
    for (const graph of GRAPHS) {
      await cache.put(pathOf(graph, product), new Response(exportOnnx(graphs, graph, product)));
    }
  },
};

export type OnnxMaker = typeof api;
answer(api);
