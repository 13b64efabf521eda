/** A TensorFlow.js backend whose tensors lie in the kernels' own memory, so that none is copied. */
import * as tf from '@tensorflow/tfjs';
import type { Assembly, KernelName } from './module';

/** A tensor is passed as its address, and an absent one as 0. */
type Argument = tf.Tensor | number | boolean | undefined;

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

  /** Calls a kernel, with its arguments under the names that they have in its source. */
  run(kernel: KernelName, named: Record<string, Argument>): number {
    return this.assembly.call(kernel, named, (value) =>
      typeof value === 'object' ? this.block(value.dataId).address : Number(value ?? 0),
    );
  }

  /** The address of a matrix's row. */
  rowOf(matrix: tf.Tensor, row: number): number {
    return this.block(matrix.dataId).address + (4 * row * matrix.size) / matrix.shape[0];
  }

  /** A tensor's values in place. Making any tensor may grow the memory, which empties the view. */
  view({ dataId }: { dataId: object }): Values {
    const { address, size, dtype } = this.block(dataId);
    const { buffer } = this.assembly.memory;
    return new (dtype === 'int32' ? Int32Array : Float32Array)(buffer, address, size);
  }

  /** A new tensor for a kernel to fill. */
  allocate(shape: number[], dtype: tf.DataType = 'float32'): tf.Tensor {
    const dataId = this.write(undefined, shape, dtype);
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype });
  }

  override write(
    values: tf.backend_util.BackendValues | undefined,
    shape: number[],
    dtype: tf.DataType,
  ): object {
    const dataId = {};
    const size = tf.util.sizeFromShape(shape);
    const address = this.assembly.allocate(4 * size);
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
