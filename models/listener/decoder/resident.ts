/**
 * The memory's keys and values on the backend, end to end from position 0 and rotated to match.
 *
 * They are always made from the host's 16-bit states, never left over from encoding. So the logits
 * depend on those states alone, and are the same to the bit after a reload. When memory slides, every
 * position changes and all of it is placed again, which takes about as long as one token's step.
 */
import * as tf from '@tensorflow/tfjs';
import { range, sum } from '../../../common/arrays';
import { angleTable } from '../../ops/angles';
import { SLOT_BLOCK, type Placement, type RotaryCache } from '../../ops/decoder-ops';
import { MAX_KEYS, type Ops } from '../../ops/ops';
import { slots } from '../../ops/tensors';
import { MAX_CANDIDATES } from '../listener';
import type { Memory, States } from '../segments';
import type { DecoderConfig } from './entry';

const inBlocks = (rows: number): number => SLOT_BLOCK * Math.ceil(rows / SLOT_BLOCK);
const tokensIn = (memory: Memory): number => sum(memory.map(({ tokens }) => tokens.length));

/** The slots of one sequence's first `count` tokens. */
export const inOrder = (count: number): tf.Tensor => slots(range(count).map((i) => [i, i]));

export class ResidentMemory {
  readonly caches: RotaryCache[];
  /** The words in one token's keys and values, in one layer. Each is two 16-bit floats. */
  readonly stateWords: number;
  private readonly capacity: number;
  private placed: States[] = [];

  constructor(
    private readonly ops: Ops,
    config: DecoderConfig,
    replyTokens: number,
  ) {
    const { keyValueHeads: keyHeads, headWidth, sinusoidWidth, pinnedTokens } = config;
    const own = Math.max(MAX_CANDIDATES * inBlocks(replyTokens), config.segmentTokens);
    // The last block is for a reply's prefix, which is shared, and so rounded up on its own.
    this.capacity = inBlocks(pinnedTokens + config.memoryTokens) + inBlocks(own) + SLOT_BLOCK;
    this.stateWords = keyHeads * headWidth;
    const shape = { keyHeads, headWidth, sinusoidWidth, capacity: this.capacity };
    const angles = angleTable(Math.min(MAX_KEYS, this.capacity), config);
    this.caches = range(config.layers).map(() => ({
      ...shape,
      angles,
      data: ops.allocateCache(shape),
    }));
  }

  /** Moves in what is missing of the memory, and finds room after it for a batch of sequences. */
  assignSlots(memory: Memory, batchSize: number, steps: number): Omit<Placement, 'slots'> {
    const shared = tokensIn(memory);
    const [firstRow, room] = [inBlocks(shared), inBlocks(steps)];
    if (firstRow + batchSize * room > this.capacity || shared + steps > MAX_KEYS) {
      const wanted = `${batchSize} × ${steps} tokens after ${shared}`;
      throw new RangeError(`The listener has no room for ${wanted}.`);
    }
    const moved = memory.findIndex(({ states }, index) => states !== this.placed[index]);
    this.placed = [];
    if (moved >= 0) this.moveIn(memory.slice(moved), tokensIn(memory.slice(0, moved)));
    this.placed = memory.map(({ states }) => states);
    return { batchSize, shared, firstRow, room };
  }

  private moveIn(segments: Memory, first: number): void {
    const count = tokensIn(segments);
    const joined = new Int32Array(count * this.stateWords);
    const bytes = new Uint8Array(joined.buffer);
    tf.tidy(() => {
      const where = { slots: inOrder(count), batchSize: 1, shared: first, firstRow: first };
      this.caches.forEach((cache, layer) => {
        let filled = 0;
        for (const { states } of segments) {
          const size = states.length / this.caches.length;
          bytes.set(states.subarray(layer * size, (layer + 1) * size), filled);
          filled += size;
        }
        // Launching a kernel copies its tensors to the backend, so `joined` can be filled again.
        const halves = tf.tensor(joined, [count, this.stateWords], 'int32');
        this.ops.append(cache, { ...where, room: count }, halves);
        halves.dispose();
      });
    });
  }
}
