// The CPU's rotary.wgsl. `rotary-cache.ts` has the layout of the keys and values.
//
// Queries that see the same shared keys are taken two at a time, which halves the loads.

import { addProducts, setProducts } from './blocks';
import { allocate, free, get, getFour, item, largestLane, multiplyAdd } from './floats';
import { roundEight, roundUp, set, setFour, sumLanes, weigh } from './floats';
import { BLOCK, LARGEST_VALUE, Placed, rotate, roundByLength } from './rotary-cache';
import { parallel, thread, threads } from './threads';

@unmanaged
class Job {
  placed: Placed;
  output: usize;
  queries: usize;
  queryStride: i32;
  relative: usize;
  heads: i32;
  scratch: usize;

  /** The shared keys in whole blocks. A query's own follow them among its scores. */
  get sharedSpan(): i32 {
    return roundUp(this.placed.shared, BLOCK);
  }

  /** One query's scratch: itself, its scores, and its sums of values. */
  get queryBytes(): i32 {
    const placed = this.placed;
    return 4 * (placed.keyWidth + this.sharedSpan + roundUp(placed.room, BLOCK) + placed.headWidth);
  }

  get threadBytes(): i32 {
    return 2 * this.queryBytes + 128;
  }
}

/** Sets `query` to q + u and W_rᵀ(q + v), each rotated, at 16 bits. Gives a score's scale. */
function prepare(job: Job, query: usize, token: i32, head: i32): f32 {
  const width = job.placed.headWidth;
  const waves = job.placed.sinusoidWidth;
  const inner = job.heads * width;
  const q = item(job.queries, token * job.queryStride + head * width);
  const u = item(job.relative, head * width);
  const v = item(u, inner);
  const weights = item(job.relative, 2 * inner + head * width * waves);
  for (let i = 0; i < width; i += 4) setFour(query, i, f32x4.add(getFour(q, i), getFour(u, i)));
  for (let wave = 0; wave < waves; wave += 8) {
    let low = f32x4.splat(0);
    let high = low;
    for (let i = 0; i < width; i++) {
      const biased = f32x4.splat(get(q, i) + get(v, i));
      low = multiplyAdd(low, biased, getFour(weights, i * waves + wave));
      high = multiplyAdd(high, biased, getFour(weights, i * waves + wave + 4));
    }
    setFour(query, width + wave, low);
    setFour(query, width + wave + 4, high);
  }
  const angles = job.placed.anglesOf(token);
  rotate(query, angles, width);
  rotate(item(query, width), item(angles, width), waves);
  return roundByLength(query, width + waves) / sqrt(width as f32);
}

/** Turns `count` whole-number products into scores, and hides the rest of their last block. */
function scale(scores: usize, keyScales: usize, count: i32, factor: f32): void {
  for (let i = 0; i < count; i += 4) {
    const byKey = f32x4.mul(getFour(keyScales, i), f32x4.splat(factor));
    setFour(scores, i, f32x4.mul(f32x4.convert_i32x4_s(getFour(scores, i)), byKey));
  }
  for (let i = count; i & (BLOCK - 1); i++) set(scores, i, -Infinity);
}

/** Turns scores into their weights times their values' scales, and gives the weights' sum. */
function weighValues(scores: usize, valueScales: usize, count: i32, largest: f32): f32 {
  let total = f32x4.splat(0);
  for (let i = 0; i < count; i += 4) {
    const weights = weigh(getFour(scores, i), f32x4.splat(largest));
    total = f32x4.add(total, weights);
    setFour(scores, i, f32x4.mul(weights, getFour(valueScales, i)));
  }
  // A row that was never written may have any scale, even NaN.
  for (let i = count; i & (BLOCK - 1); i++) set(scores, i, 0);
  return sumLanes(total);
}

/** Scores the query's own keys, and leaves all of its weights at 16 bits. Gives the output's scale. */
function softmax(job: Job, query: usize, token: i32, keyHead: i32, factor: f32): f32 {
  const placed = job.placed;
  const scores = item(query, placed.keyWidth);
  const own = item(scores, job.sharedSpan);
  const row = placed.ownRow(token);
  const count = placed.step(token) + 1;
  for (let key = 0; key < count; key += BLOCK) {
    const block = placed.keys(keyHead) + 2 * (row + key) * placed.keyWidth;
    setProducts(item(own, key), block, query, placed.keyWidth / 2, 0);
  }
  scale(scores, placed.keyScales(keyHead), placed.shared, factor);
  scale(own, item(placed.keyScales(keyHead), row), count, factor);

  const span = job.sharedSpan + roundUp(count, BLOCK);
  let fours = f32x4.splat(-Infinity);
  for (let i = 0; i < span; i += 4) fours = f32x4.pmax(fours, getFour(scores, i));
  const largest = largestLane(fours);
  const total =
    weighValues(scores, placed.valueScales(keyHead), placed.shared, largest) +
    weighValues(own, item(placed.valueScales(keyHead), row), count, largest);

  // As fine a step as 16 bits allow, and a 32-bit sum of their products with the values.
  let sums = (fours = f32x4.splat(0));
  for (let i = 0; i < span; i += 4) {
    fours = f32x4.pmax(fours, getFour(scores, i));
    sums = f32x4.add(sums, getFour(scores, i));
  }
  const step = max(largestLane(fours) / 32767, (sumLanes(sums) * LARGEST_VALUE) / 2e9);
  const perStep = f32x4.splat(1 / step);
  for (let i = 0; i < span; i += 8) v128.store(scores + 2 * i, roundEight(scores, i, perStep));
  return step / total;
}

/** Adds the query's own values to its sums of the shared ones, and writes its output. */
function finish(job: Job, query: usize, token: i32, head: i32, keyHead: i32, factor: f32): void {
  const placed = job.placed;
  const width = placed.headWidth;
  const sums = query + job.queryBytes - 4 * width;
  const weights = item(query, placed.keyWidth) + 2 * job.sharedSpan;
  const values = placed.values(keyHead) + 32 * placed.ownRow(token);
  const pairs = placed.step(token) / 2 + 1;
  for (let i = 0; i < width; i += BLOCK) {
    addProducts(item(sums, i), values + 2 * i * placed.capacity, weights, pairs);
  }
  const output = item(job.output, (token * job.heads + head) * width);
  for (let i = 0; i < width; i += 4) {
    setFour(output, i, f32x4.mul(f32x4.convert_i32x4_s(getFour(sums, i)), f32x4.splat(factor)));
  }
}

/** A key head's queries are counted by token and then by head, and an item is two of them. */
function attendPairs(address: usize, first: i32, end: i32): void {
  const job = changetype<Job>(address);
  const placed = job.placed;
  const group = job.heads / placed.keyHeads;
  const queries = placed.tokens * group;
  const pairs = (queries + 1) / 2;
  const query = job.scratch + thread * job.threadBytes;
  const scores = item(query, placed.keyWidth);
  const sums = query + job.queryBytes - 4 * placed.headWidth;
  for (let index = first; index < end; index++) {
    const keyHead = index / pairs;
    const one = 2 * (index % pairs);
    const apart: usize = one + 1 < queries ? job.queryBytes : 0;
    const token = one / group;
    const head = keyHead * group + (one % group);
    const nextToken = (one + 1) / group;
    const nextHead = keyHead * group + ((one + 1) % group);

    let factor = prepare(job, query, token, head);
    let nextFactor = apart ? prepare(job, query + apart, nextToken, nextHead) : 0;
    for (let key = 0; key < placed.shared; key += BLOCK) {
      const block = placed.keys(keyHead) + 2 * key * placed.keyWidth;
      setProducts(item(scores, key), block, query, placed.keyWidth / 2, apart);
    }
    factor = softmax(job, query, token, keyHead, factor);
    if (apart) nextFactor = softmax(job, query + apart, nextToken, keyHead, nextFactor);
    for (let i = 0; i < placed.headWidth; i += BLOCK) {
      const block = placed.values(keyHead) + 2 * i * placed.capacity;
      setProducts(item(sums, i), block, scores, (placed.shared + 1) / 2, apart);
    }
    finish(job, query, token, head, keyHead, factor);
    if (apart) finish(job, query + apart, nextToken, nextHead, keyHead, nextFactor);
  }
}

export function attendRotary(
  placed: usize,
  output: usize, // [tokens, H * D]
  queries: usize, // [tokens, queryStride]
  queryStride: i32,
  relative: usize, // u [H * D], v [H * D], W_r [H * D, S]
  heads: i32,
): void {
  const address = allocate(offsetof<Job>());
  const job = changetype<Job>(address);
  const where = (job.placed = changetype<Placed>(placed));
  job.output = output;
  job.queries = queries;
  job.queryStride = queryStride;
  job.relative = relative;
  job.heads = heads;
  job.scratch = allocate(threads * job.threadBytes);
  const pairs = ((where.tokens * heads) / where.keyHeads + 1) / 2;
  const cost = 8 * where.keyWidth * (where.shared + where.tokens + 32);
  parallel(attendPairs, address, where.keyHeads * pairs, cost);
  free(job.scratch);
  free(address);
}
