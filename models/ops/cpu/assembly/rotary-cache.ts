// The CPU's cache of keys and values for rotary attention, and its append.wgsl.
//
// Both are whole numbers of 16 bits with a scale for each row, so that attention is integer dot
// products with nothing to convert. A key has S more numbers, the sinusoid at its position, which makes
// both terms of a score one product. Each key head has, in turn:
//
//   keys    [capacity / 16, (D + S) / 2, 16 rows, 2 columns]
//   values  [D / 16, capacity / 2, 16 columns, 2 rows]
//   the keys' scales [capacity], and the values' [capacity]

import { allocate, dot, free, getFour, getInteger, item, peakOf } from './floats';
import { roundEight, roundFour, set, setFour } from './floats';
import { loadHalves } from './halves';
import { parallel, thread, threads } from './threads';

export const BLOCK = 16;
/** Values take 12 bits, which leaves 20 of a sum for the softmax's weights. */
export const LARGEST_VALUE: f32 = 2047;

/** A cache, and where some tokens stand in it: `RotaryCache` and `Placement` in decoder-ops.ts. */
@unmanaged
export class Placed {
  cache: usize;
  angles: usize;
  keyHeads: i32;
  headWidth: i32;
  sinusoidWidth: i32;
  capacity: i32;
  slots: usize;
  tokens: i32;
  batchSize: i32;
  shared: i32;
  firstRow: i32;
  room: i32;

  get keyWidth(): i32 {
    return this.headWidth + this.sinusoidWidth;
  }

  keys(head: i32): usize {
    return this.cache + head * this.capacity * (2 * (this.keyWidth + this.headWidth) + 8);
  }

  values(head: i32): usize {
    return this.keys(head) + 2 * this.capacity * this.keyWidth;
  }

  keyScales(head: i32): usize {
    return this.values(head) + 2 * this.capacity * this.headWidth;
  }

  valueScales(head: i32): usize {
    return item(this.keyScales(head), this.capacity);
  }

  step(token: i32): i32 {
    return getInteger(this.slots, 2 * token);
  }

  /** The first of the rows that belong to a token's sequence. */
  ownRow(token: i32): i32 {
    return this.firstRow + this.room * (getInteger(this.slots, 2 * token + 1) % this.batchSize);
  }

  anglesOf(token: i32): usize {
    return item(this.angles, (this.shared + this.step(token)) * this.keyWidth);
  }
}

/** The host frees it, after `append` or `attendRotary`. */
export function place(
  cache: usize,
  angles: usize, // [positions, D + S]
  keyHeads: i32,
  headWidth: i32,
  sinusoidWidth: i32,
  capacity: i32,
  slots: usize, // [tokens, 2] i32
  tokens: i32,
  batchSize: i32,
  shared: i32,
  firstRow: i32,
  room: i32,
): usize {
  const placed = changetype<Placed>(allocate(offsetof<Placed>()));
  placed.cache = cache;
  placed.angles = angles;
  placed.keyHeads = keyHeads;
  placed.headWidth = headWidth;
  placed.sinusoidWidth = sinusoidWidth;
  placed.capacity = capacity;
  placed.slots = slots;
  placed.tokens = tokens;
  placed.batchSize = batchSize;
  placed.shared = shared;
  placed.firstRow = firstRow;
  placed.room = room;
  return changetype<usize>(placed);
}

/** Turns each pair (x[i], x[i + width / 2]) in place. `angles` has the cosines, then the sines. */
export function rotate(x: usize, angles: usize, width: i32): void {
  for (let i = 0, half = width / 2; i < half; i += 4) {
    const a = getFour(x, i);
    const b = getFour(x, half + i);
    const cos = getFour(angles, i);
    const sin = getFour(angles, half + i);
    setFour(x, i, f32x4.sub(f32x4.mul(a, cos), f32x4.mul(b, sin)));
    setFour(x, half + i, f32x4.add(f32x4.mul(b, cos), f32x4.mul(a, sin)));
  }
}

/** Rounds in place to a length just under 2^15, so that no product of two overflows. Gives the step. */
export function roundByLength(x: usize, width: i32): f32 {
  const step = sqrt(dot(x, x, width) + 1e-30) / 32700;
  const perStep = f32x4.splat(1 / step);
  for (let i = 0; i < width; i += 8) v128.store(x + 2 * i, roundEight(x, i, perStep));
  return step;
}

@unmanaged
class Job {
  placed: Placed;
  states: usize;
  stride: i32;
  isHalves: bool;
  scratch: usize;
}

function scratchBytes(placed: Placed): i32 {
  return 4 * placed.keyWidth + 128;
}

/** Copies the `index`th of a token's G keys and G values to `x`, as floats. */
function fetch(job: Job, x: usize, token: i32, index: i32): void {
  const width = job.placed.headWidth;
  const rowEnd = item(job.states, (token + 1) * job.stride);
  const fromEnd = (2 * job.placed.keyHeads - index) * width;
  for (let i = 0; i < width; i += 4) {
    const back = fromEnd - i;
    setFour(x, i, job.isHalves ? loadHalves(rowEnd - 2 * back) : v128.load(rowEnd - 4 * back));
  }
}

function putKey(placed: Placed, key: usize, head: i32, token: i32, row: i32): void {
  const width = placed.headWidth;
  const angles = placed.anglesOf(token);
  rotate(key, angles, width);
  for (let i = width, half = placed.sinusoidWidth / 2; i < width + half; i += 4) {
    setFour(key, i, f32x4.neg(getFour(angles, half + i)));
    setFour(key, half + i, getFour(angles, i));
  }
  set(placed.keyScales(head), row, roundByLength(key, placed.keyWidth));
  const pairs = placed.keyWidth / 2;
  const target = item(placed.keys(head), (row & -BLOCK) * pairs + (row & (BLOCK - 1)));
  for (let pair = 0; pair < pairs; pair++) store<i32>(target + 64 * pair, getInteger(key, pair));
}

function putValue(placed: Placed, value: usize, head: i32, row: i32): void {
  const step = peakOf(value, placed.headWidth) / LARGEST_VALUE;
  set(placed.valueScales(head), row, step);
  const perStep = f32x4.splat(1 / step);
  const shift = 16 * (row & 1);
  const own = i32x4.splat(0xffff << shift);
  const pairOfRows = placed.values(head) + 64 * (row >> 1);
  for (let i = 0; i < placed.headWidth; i += 4) {
    const at = item(pairOfRows + 2 * (i & -BLOCK) * placed.capacity, i & (BLOCK - 1));
    const rounded = i32x4.shl(roundFour(getFour(value, i), perStep), shift);
    v128.store(at, v128.bitselect(rounded, v128.load(at), own));
  }
}

/** Two rows share each word of values, so the threads share out the heads and not the tokens. */
function appendHeads(address: usize, first: i32, end: i32): void {
  const job = changetype<Job>(address);
  const placed = job.placed;
  const x = job.scratch + thread * scratchBytes(placed);
  for (let head = first; head < end; head++) {
    for (let token = 0; token < placed.tokens; token++) {
      const row = placed.ownRow(token) + placed.step(token);
      fetch(job, x, token, head);
      putKey(placed, x, head, token, row);
      fetch(job, x, token, placed.keyHeads + head);
      putValue(placed, x, head, row);
    }
  }
}

export function append(
  placed: usize,
  states: usize, // [tokens, stride] words
  stride: i32,
  isHalves: bool,
): void {
  const address = allocate(offsetof<Job>());
  const job = changetype<Job>(address);
  job.placed = changetype<Placed>(placed);
  job.states = states;
  job.stride = stride;
  job.isHalves = isHalves;
  job.scratch = allocate(threads * scratchBytes(job.placed));
  const cost = 32 * job.placed.tokens * job.placed.keyWidth;
  parallel(appendHeads, address, job.placed.keyHeads, cost);
  free(job.scratch);
  free(address);
}
