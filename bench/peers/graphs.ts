/** The three graphs, from a folder of weights. */
import { loadWeights, type WeightSource } from '../../models/weights/load';
import type { Algebra, Graph, GraphName } from './algebra';
import { decoderGraph, encoderGraph } from './listener-graphs';
import { readerGraph } from './reader-graph';

export type Graphs = Record<GraphName, <T>(algebra: Algebra<T>) => Graph<T>>;

export async function loadGraphs(source: WeightSource): Promise<Graphs> {
  const { reader, listener } = source.manifest;
  const readerWeights = await loadWeights(source, reader);
  const listenerWeights = await loadWeights(source, listener);
  return {
    reader: (algebra) => readerGraph(algebra, reader.config, readerWeights),
    encoder: (algebra) => encoderGraph(algebra, listener.config, listenerWeights),
    decoder: (algebra) => decoderGraph(algebra, listener.config, listenerWeights),
  };
}
