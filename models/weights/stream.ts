/**
 * Hands out a model's tensors while its shards are read, one ahead, so that a model of a gigabyte is
 * never on the host whole. Each tensor can be taken once. Ask for them in about the shards' order.
 */
import { GROUP, type StoredFourBit } from '../ops/four-bit';
import type { QuantisedMatrix } from '../ops/ops';
import type { WeightFile } from './files';
import type { Bytes, WeightSource } from './load';
import { parseSafetensors, valuesIn, type ArrayOf, type Dtype } from './safetensors';
import type { StoredTensor } from './safetensors';

export class TensorStream {
  private readonly waiting = new Map<string, StoredTensor>();
  private readonly unread: WeightFile[];
  private next: Promise<Bytes> | undefined;

  constructor(
    private readonly source: Pick<WeightSource<unknown>, 'read'>,
    shards: WeightFile[],
  ) {
    this.unread = [...shards];
    this.readAhead();
  }

  /** Nothing if no shard has it. */
  async shapeOf(name: string): Promise<number[] | undefined> {
    while (!this.waiting.has(name) && this.next) {
      const shard = await this.next;
      this.readAhead();
      for (const entry of parseSafetensors(shard)) this.waiting.set(...entry);
    }
    return this.waiting.get(name)?.shape;
  }

  floats(name: string, ...shape: number[]): Promise<Float32Array> {
    return this.take('F32', name, shape);
  }

  async matrix(name: string, rows: number, columns: number): Promise<QuantisedMatrix> {
    const values = await this.take('I8', `${name}.weight`, [rows, columns]);
    return { rows, columns, values, scales: await this.floats(`${name}.scale`, rows) };
  }

  async fourBit(name: string, rows: number, columns: number): Promise<StoredFourBit> {
    const levels = await this.take('U8', `${name}.weight`, [rows, columns / 2]);
    const scales = await this.take('F16', `${name}.scale`, [rows, columns / GROUP]);
    return { rows, columns, levels, scales };
  }

  private async take<Type extends Dtype>(
    dtype: Type,
    name: string,
    shape: number[],
  ): Promise<ArrayOf<Type>> {
    await this.shapeOf(name);
    const values = valuesIn(this.waiting, dtype, name, shape);
    this.waiting.delete(name);
    return values;
  }

  private readAhead(): void {
    const file = this.unread.shift();
    this.next = file && this.source.read(file);
    // A failure is reported when the shard is wanted, if it ever is.
    this.next?.catch(() => undefined);
  }
}
