/** The graphs on onnxruntime-web. */
import type * as Ort from 'onnxruntime-web';
import type { BackendName } from '../../models/ops/ops';
import { named, type GraphName, type Peer } from './algebra';

/** Takes the package, which has one build for each backend, and a way to get each graph's file. */
export async function openOnnx(
  ort: typeof Ort,
  backend: BackendName,
  fileOf: (graph: GraphName) => Uint8Array | Promise<Uint8Array>,
): Promise<Peer<Ort.Tensor>> {
  ort.env.wasm.numThreads = 1;
  const open = async (graph: GraphName): Promise<Ort.InferenceSession> =>
    ort.InferenceSession.create(await fileOf(graph), {
      executionProviders: [backend],
      graphOptimizationLevel: 'all',
      enableCpuMemArena: true,
      enableMemPattern: true,
      logSeverityLevel: 3,
      // The caches stay on the GPU from one run to the next.
      ...(backend === 'webgpu' && { preferredOutputLocation: 'gpu-buffer' }),
    });
  const sessions = {
    reader: await open('reader'),
    encoder: await open('encoder'),
    decoder: await open('decoder'),
  };
  return {
    run(graph, inputs) {
      const session = sessions[graph];
      return session.run(
        Object.fromEntries(session.inputNames.map((name) => [name, named(inputs, name)])),
      );
    },
    tensor: (values, shape) => new ort.Tensor(values, shape),
    read: async (tensor) => (await tensor.getData()) as Float32Array,
    dispose(tensors) {
      for (const tensor of tensors) tensor.dispose();
    },
  };
}
