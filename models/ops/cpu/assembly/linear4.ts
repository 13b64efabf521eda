// The CPU's linear4.wgsl: y = W x + B A x, with W at 4 bits. `four-bit.ts` has the layout.
// The threads first share out the tokens, to round them, and then the rows.

import { dotFourRows, multiplyByA, roundToSixteen } from './adapter';
import { allocate, dot, exp, free, get, getFour, item, multiplyAdd, set, setFour } from './floats';
import { BYTE_RECORD, GROUP, roundGroup, WIDE_RECORD } from './rounded';
import { parallel, thread, threads } from './threads';

const ROW_BLOCK = 16;

@unmanaged
class Job {
  output: usize;
  input: usize;
  base: usize;
  adapter: usize;
  gain: usize;
  plus: usize;
  tokens: i32;
  rows: i32;
  columns: i32;
  rank: i32;
  isGated: bool;
  epsilon: f32;
  variant: u32;
  /** The rounded input, in its two forms. */
  bytes: usize;
  wide: usize;
  /** A x: [tokens, rank] at 16 bits, and each token's step. */
  narrow: usize;
  narrowSteps: usize;
  scratch: usize;
  scratchBytes: i32;

  get ownScratch(): usize {
    return this.scratch + thread * this.scratchBytes;
  }

  get adapterScales(): usize {
    return this.adapter + this.rank * (this.columns + this.rows);
  }
}

function roundTokens(address: usize, first: i32, end: i32): void {
  const job = changetype<Job>(address);
  const columns = job.columns;
  const normed = job.ownScratch;
  const narrow = item(normed, columns);
  const rounded = item(narrow, job.rank);
  for (let token = first; token < end; token++) {
    let x = item(job.input, token * columns);
    let factor: f32 = 1;
    if (job.gain) {
      factor = 1 / sqrt(dot(x, x, columns) / (columns as f32) + job.epsilon);
      for (let i = 0; i < columns; i += 4) {
        setFour(normed, i, f32x4.mul(getFour(x, i), getFour(job.gain, i)));
      }
      x = normed;
    }
    for (let column = 0, record = token; column < columns; column += GROUP, record += job.tokens) {
      const bytes = job.bytes + record * BYTE_RECORD;
      roundGroup(bytes, job.wide + record * WIDE_RECORD, item(x, column), factor);
    }
    multiplyByA(narrow, job.adapter, job.adapterScales, x, rounded, job.rank, columns, factor);
    set(
      job.narrowSteps,
      token,
      roundToSixteen(job.narrow + 2 * token * job.rank, narrow, job.rank),
    );
  }
}

/** Sets sums [4, tokens] of four rows each to sixteen rows of W x + B A x. */
function multiplyBlock(job: Job, sums: usize, firstRow: i32): void {
  const tokens = job.tokens;
  const rank = job.rank;
  const groups = job.columns / GROUP;
  const levels = job.base + 16 * firstRow * groups;
  const scales = job.base + 16 * job.rows * groups + 2 * firstRow * groups;
  call_indirect<void>(job.variant, sums, levels, scales, job.bytes, job.wide, groups, tokens);

  for (let row = firstRow; row < firstRow + ROW_BLOCK; row += 4) {
    const b = job.adapter + rank * (job.columns + row);
    const byRow = getFour(job.adapterScales, rank + row);
    for (let token = 0; token < tokens; token++, sums += 16) {
      const update = dotFourRows(b, job.narrow + 2 * token * rank, rank);
      const scale = f32x4.mul(byRow, f32x4.splat(get(job.narrowSteps, token)));
      v128.store(sums, multiplyAdd(v128.load(sums), update, scale));
    }
  }
}

function silu(x: v128): v128 {
  const power = f32x4.pmin(f32x4.pmax(f32x4.neg(x), f32x4.splat(-30)), f32x4.splat(30));
  return f32x4.div(x, f32x4.add(f32x4.splat(1), exp(power)));
}

function multiplyBlocks(address: usize, first: i32, end: i32): void {
  const job = changetype<Job>(address);
  const tokens = job.tokens;
  const outputs = job.isGated ? job.rows / 2 : job.rows;
  const sums = job.ownScratch;
  const gatedBy = ROW_BLOCK * tokens;
  for (let firstRow = first * ROW_BLOCK; firstRow < end * ROW_BLOCK; firstRow += ROW_BLOCK) {
    multiplyBlock(job, sums, firstRow);
    if (job.isGated) multiplyBlock(job, item(sums, gatedBy), outputs + firstRow);
    for (let row = firstRow, i = 0; row < firstRow + ROW_BLOCK; row += 4) {
      for (let token = 0; token < tokens; token++, i += 4) {
        let y = getFour(sums, i);
        if (job.isGated) y = f32x4.mul(silu(y), getFour(sums, gatedBy + i));
        if (job.plus) y = f32x4.add(y, getFour(job.plus, token * outputs + row));
        setFour(job.output, token * outputs + row, y);
      }
    }
  }
}

export function linear4(
  output: usize, // [tokens, outputs]
  input: usize, // [tokens, columns]
  base: usize,
  adapter: usize,
  gain: usize, // [columns]
  plus: usize, // [tokens, outputs]
  tokens: i32,
  rows: i32,
  columns: i32,
  rank: i32,
  isGated: bool,
  epsilon: f32,
  variant: u32,
): void {
  const address = allocate(offsetof<Job>());
  const job = changetype<Job>(address);
  job.output = output;
  job.input = input;
  job.base = base;
  job.adapter = adapter;
  job.gain = gain;
  job.plus = plus;
  job.tokens = tokens;
  job.rows = rows;
  job.columns = columns;
  job.rank = rank;
  job.isGated = isGated;
  job.epsilon = epsilon;
  job.variant = variant;
  const records = (tokens * columns) / GROUP;
  job.bytes = allocate(records * BYTE_RECORD);
  job.wide = allocate(records * WIDE_RECORD);
  job.narrow = allocate(2 * tokens * rank);
  job.narrowSteps = allocate(4 * tokens);
  // The gap keeps two threads' scratch out of one cache line.
  job.scratchBytes = max(6 * columns + 4 * rank, 8 * ROW_BLOCK * tokens) + 128;
  job.scratch = allocate(threads * job.scratchBytes);

  parallel(roundTokens, address, tokens, 4 * rank * columns);
  const blocks = rows / ROW_BLOCK / (isGated ? 2 : 1);
  parallel(multiplyBlocks, address, blocks, ROW_BLOCK * columns * tokens);

  free(job.scratch);
  free(job.narrowSteps);
  free(job.narrow);
  free(job.wide);
  free(job.bytes);
  free(address);
}
