/**
 * The memory's keys and values on the backend, so that a turn moves only what is new. A token may
 * lie in any row, and a segment stays until its rows are needed.
 */
import * as tf from '@tensorflow/tfjs';
import { range, sum } from '../../../common/arrays';
import type { Ops } from '../../ops/ops';
import { newCache, slots } from '../../ops/tensors';
import type { EncoderDecoderConfig } from './entry';
import type { Memory, States } from '../segments';

export class ResidentMemory {
  /** For the encoder's layers and then the decoder's, [capacity, 2 * H * D]. */
  readonly caches: tf.Variable[];
  private readonly width: number;
  private readonly capacity: number;
  private readonly rows = new Map<States, number[]>();
  private readonly free: number[];

  constructor(
    private readonly ops: Ops,
    { layers, heads, headWidth, memoryTokens, segmentTokens }: EncoderDecoderConfig,
  ) {
    this.width = 2 * heads * headWidth;
    this.capacity = memoryTokens + segmentTokens;
    this.caches = range(2 * layers).map(() => newCache(this.capacity, this.width));
    this.free = range(this.capacity);
  }

  /** The row of each of the memory's tokens. Moves in what is missing, and frees `room` more rows. */
  assignSlots(memory: Memory, room = 0): number[] {
    const wanted = new Map(memory.map(({ states, tokens }) => [states, tokens.length]));
    const needed = room + sum([...wanted].map(([each, size]) => (this.rows.has(each) ? 0 : size)));
    for (const [states, rows] of this.rows) {
      if (this.free.length >= needed) break;
      if (wanted.has(states)) continue;
      this.rows.delete(states);
      this.free.push(...rows);
    }
    if (this.free.length < needed) {
      throw new RangeError(`The listener holds ${this.capacity} tokens at once, and no more.`);
    }
    return memory.flatMap(
      ({ states, tokens }) => this.rows.get(states) ?? this.moveIn(states, tokens.length),
    );
  }

  /** Lends rows that `place` has freed to `fill`, which writes a new segment's states to them. */
  async add(tokens: number, fill: (rows: number[]) => Promise<States>): Promise<States> {
    const rows = this.free.splice(0, tokens);
    try {
      const states = await fill(rows);
      this.rows.set(states, rows);
      return states;
    } catch (error) {
      this.free.push(...rows);
      throw error;
    }
  }

  private moveIn(states: States, tokens: number): number[] {
    const rows = this.free.splice(0, tokens);
    const size = tokens * this.width;
    tf.tidy(() => {
      const where = slots(rows.map((row) => [0, row]));
      this.caches.forEach((cache, layer) => {
        const values = new Float32Array(states.buffer, states.byteOffset + 4 * layer * size, size);
        this.ops.write(cache, where, tf.tensor(values, [tokens, this.width]));
      });
    });
    this.rows.set(states, rows);
    return rows;
  }
}
