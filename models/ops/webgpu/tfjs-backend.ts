/**
 * All that touches the internals of TensorFlow.js's WebGPU backend, which is pinned at 4.22.0.
 *
 * The backend owns the tensors and their buffers. Our kernels go round `runWebGPUProgram`, which
 * allows one output and can't be replayed. None of its stock kernels is registered, so an op
 * without a kernel of ours fails loudly.
 */
import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu/dist/backend_webgpu';
import { BackendError } from '../../../common/errors';

export interface TensorBuffers {
  /** The buffer behind a tensor. The first call uploads it. */
  of(tensor: tf.Tensor): GPUBuffer;
  /** A new tensor for a kernel to fill. */
  allocate(shape: number[], dtype?: tf.DataType): tf.Tensor;
  close(): void;
}

/** `retire` is given each disposed tensor's buffer as a way to destroy it when that is safe. */
export async function registerBackend(
  device: GPUDevice,
  info: GPUAdapterInfo,
  retire: (destroy: () => void) => void,
): Promise<TensorBuffers> {
  const backend = new WebGPUBackend(device, info);
  tf.registerBackend('webgpu', () => backend);
  await tf.setBackend('webgpu');

  // The stock pool keeps every buffer for good, by exact size. Our sizes follow the length of the
  // memory, so it would grow with every turn.
  const { bufferManager } = backend;
  const release = bufferManager.releaseBuffer.bind(bufferManager);
  bufferManager.releaseBuffer = (buffer) => {
    retire(() => {
      release(buffer, false);
    });
  };

  return {
    of({ dataId }) {
      try {
        backend.uploadToGPU(dataId);
      } catch (cause) {
        // A buffer that is mapped as it is made throws at once if there is no room for it.
        if (!(cause instanceof RangeError || cause instanceof DOMException)) throw cause;
        throw new BackendError(`The GPU has no room for a buffer: ${cause.message}`, { cause });
      }
      return backend.tensorMap.get(dataId).resource as GPUBuffer;
    },
    allocate: (shape, dtype = 'float32') =>
      tf.engine().makeTensorFromTensorInfo(backend.makeTensorInfo(shape, dtype)),
    close() {
      tf.removeBackend('webgpu');
    },
  };
}
