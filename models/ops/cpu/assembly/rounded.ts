// The 4-bit product's input, rounded to 8 bits with a scale for each group of 32 columns.
//
// It is laid out [groups, tokens] in two forms, and a variant reads the one that suits its dot
// product. A record has the numbers, then -8 times their sum (a stored level is the real one plus 8),
// then the scale.

import { getFour, largestBits, roundEight } from './floats';

export const GROUP = 32;

/** 32 numbers of 8 bits, in order. */
export const BYTE_RECORD = 40;
export const BYTE_OFFSET = 32;
export const BYTE_SCALE = 36;

/** 32 numbers of 16 bits, as `linear4-simd.ts` explains. */
export const WIDE_RECORD = 72;
export const WIDE_OFFSET = 64;
export const WIDE_SCALE = 68;

/** Multiplies sixteen rows by all of the tokens, and sets sums [4, tokens] of four rows each. */
export type Multiply = (
  sums: usize,
  levels: usize,
  scales: usize,
  bytes: usize,
  wide: usize,
  groups: i32,
  tokens: i32,
) => void;

/** What a variant gives the host, and `linear4` is given back. 0 means that this build lacks it. */
export function indexOf(multiply: Multiply): u32 {
  return multiply.index;
}

/** Constants are loaded once from here, as an engine may build a literal anew on each round of a loop. */
export const LOW_NIBBLES = memory.data<u32>([0x0f0f0f0f]);
export const FIRST_NIBBLES = memory.data<u32>([0x000f000f]);
export const HALF_BITS = memory.data<u32>([0x8fffe000]);
export const ONES = memory.data<u32>([0x00010001]);

/** A half's bits, moved to their places in a float, are 2^112 too small. The input's scale makes up. */
const HALF_BIAS = reinterpret<f32>((127 + 112) << 23);

/** Four rows' scales, each 2^112 too small. */
export function rowScales(at: usize, halfBits: v128): v128 {
  return v128.and(i32x4.shl(v128.load16x4_s(at), 13), halfBits);
}

/** From columns 0 to 7 and 16 to 23 of a group, or 8 to 15 and 24 to 31. */
// prettier-ignore
function storeWide(at: usize, low: v128, high: v128): void {
  const lowEven = i16x8.shuffle(low, low, 0, 2, 4, 6, 1, 3, 5, 7);
  const highEven = i16x8.shuffle(high, high, 0, 2, 4, 6, 1, 3, 5, 7);
  // By nibble: [0, 1] for four 16-bit lanes of levels each, then [2, 3].
  const first = i64x2.shuffle(lowEven, highEven, 0, 2);
  const second = i64x2.shuffle(lowEven, highEven, 1, 3);
  const before = i64x2.shuffle(first, second, 1, 2);
  v128.store(at, first);
  v128.store(at, i16x8.sub(second, i16x8.shl(before, 4)), 16);
}

/** Rounds one group of one token. `factor` is what the products are to be multiplied by. */
export function roundGroup(bytes: usize, wide: usize, values: usize, factor: f32): void {
  let sizes = i32x4.splat(reinterpret<i32>(1e-30 as f32));
  for (let i = 0; i < GROUP; i += 4) sizes = i32x4.max_s(sizes, f32x4.abs(getFour(values, i)));
  const step = largestBits(sizes) / 127;
  const perStep = f32x4.splat(1 / step);
  const a = roundEight(values, 0, perStep);
  const b = roundEight(values, 8, perStep);
  const c = roundEight(values, 16, perStep);
  const d = roundEight(values, 24, perStep);

  const four = i32x4.extadd_pairwise_i16x8_s(i16x8.add(i16x8.add(a, b), i16x8.add(c, d)));
  const two = i32x4.add(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  const offset = -8 * (i32x4.extract_lane(two, 0) + i32x4.extract_lane(two, 1));
  const scale = step * factor * HALF_BIAS;

  v128.store(bytes, i8x16.narrow_i16x8_s(a, b));
  v128.store(bytes, i8x16.narrow_i16x8_s(c, d), 16);
  store<i32>(bytes, offset, BYTE_OFFSET);
  store<f32>(bytes, scale, BYTE_SCALE);
  storeWide(wide, a, c);
  storeWide(wide + 32, b, d);
  store<i32>(wide, offset, WIDE_OFFSET);
  store<f32>(wide, scale, WIDE_SCALE);
}
