/** A TensorFlow.js backend whose tensors lie in the kernels' own memory, so that none is copied. */
import * as tf from '@tensorflow/tfjs';

/** What `assembly/index.ts` exports. */
export interface Assembly {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  free(address: number): void;
  linear(...parameters: number[]): void;
  pack(...parameters: number[]): void;
  attend(...parameters: number[]): void;
  normalise(...parameters: number[]): void;
  logSumExp(logits: number, length: number): number;
  draw(...parameters: number[]): number;
}

type Values = Float32Array | Int32Array;

interface Block {
  address: number;
  size: number;
  dtype: tf.DataType;
  references: number;
}

export class Heap extends tf.KernelBackend {
  private readonly blocks = new Map<object, Block>();

  constructor(readonly assembly: Assembly) {
    super();
  }

  /** The kernels take an address of 0 for an absent tensor. */
  addressOf(tensor: tf.Tensor | undefined): number {
    return tensor ? this.block(tensor.dataId).address : 0;
  }

  /** A tensor's values in place. Making any tensor may grow the memory, which empties the view. */
  view({ dataId }: { dataId: object }): Values {
    const { address, size, dtype } = this.block(dataId);
    const { buffer } = this.assembly.memory;
    return new (dtype === 'int32' ? Int32Array : Float32Array)(buffer, address, size);
  }

  /** A new tensor for a kernel to fill. */
  allocate(shape: number[]): tf.Tensor {
    const dataId = this.write(undefined, shape, 'float32');
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: 'float32' });
  }

  override write(
    values: tf.backend_util.BackendValues | undefined,
    shape: number[],
    dtype: tf.DataType,
  ): object {
    const dataId = {};
    const size = tf.util.sizeFromShape(shape);
    // A WebAssembly i32 reaches JavaScript signed.
    const address = this.assembly.allocate(4 * size) >>> 0;
    this.blocks.set(dataId, { address, size, dtype, references: 1 });
    if (values) this.view({ dataId }).set(values as Values);
    return dataId;
  }

  override readSync(dataId: object): Values {
    return this.view({ dataId }).slice();
  }

  override read(dataId: object): Promise<Values> {
    return Promise.resolve(this.readSync(dataId));
  }

  override refCount(dataId: object): number {
    return this.blocks.get(dataId)?.references ?? 0;
  }

  override incRef(dataId: object): void {
    this.block(dataId).references++;
  }

  override disposeData(dataId: object): boolean {
    const block = this.block(dataId);
    if (--block.references > 0) return false;
    this.assembly.free(block.address);
    return this.blocks.delete(dataId);
  }

  override numDataIds(): number {
    return this.blocks.size;
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: false };
  }

  override floatPrecision(): 32 {
    return 32;
  }

  override dispose(): void {
    this.blocks.clear();
  }

  private block(dataId: object): Block {
    const block = this.blocks.get(dataId);
    if (!block) throw new Error('The tensor is not on the WebAssembly backend.');
    return block;
  }
}
