/** Where the ONNX files are kept for the length of a run: in the Cache API, as Attune's weights are. */
import type { GraphName } from '../peers/algebra';
import type { ProductName } from '../peers/onnx-export';

export const openOnnxCache = (): Promise<Cache> => caches.open('attune-bench-onnx');

export const pathOf = (graph: GraphName, product: ProductName): string =>
  `/${graph}.${product}.onnx`;
