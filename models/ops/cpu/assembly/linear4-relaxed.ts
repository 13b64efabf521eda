// The 4-bit product on relaxed SIMD, whose dot products take 8-bit numbers. The levels are the
// operand that must fit in 7 bits, so every processor gives the same sums.
//
// `Sum` is i16 for the dot product that x86 has one instruction for: a lane's sixteen products are
// at most 16 * 15 * 127, which fits. It is i32 for the one that Arm has, and x86 with AVX-VNNI.

import { multiplyAdd } from './floats';
import { BYTE_OFFSET, BYTE_RECORD, BYTE_SCALE, HALF_BITS, LOW_NIBBLES, ONES } from './rounded';
import { indexOf, rowScales } from './rounded';

function addDot<Sum>(sum: v128, x: v128, levels: v128): v128 {
  if (sizeof<Sum>() == 2) return i16x8.add(sum, i16x8.relaxed_dot_i8x16_i7x16_s(x, levels));
  else return i32x4.relaxed_dot_i8x16_i7x16_add_s(x, levels, sum);
}

/** Four rows' whole-number products with one group of one token, as floats. */
@inline
function dotGroup<Sum>(
  x: usize, ones: v128, w0: v128, w1: v128, w2: v128, w3: v128, w4: v128, w5: v128, w6: v128, w7: v128,
): v128 {
  let sum = sizeof<Sum>() == 2
    ? i16x8.relaxed_dot_i8x16_i7x16_s(v128.load32_splat(x), w0)
    : addDot<Sum>(v128.load32_splat(x, BYTE_OFFSET), v128.load32_splat(x), w0);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 4), w1);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 8), w2);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 12), w3);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 16), w4);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 20), w5);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 24), w6);
  sum = addDot<Sum>(sum, v128.load32_splat(x, 28), w7);
  if (sizeof<Sum>() == 2) sum = i32x4.add(i32x4.dot_i16x8_s(sum, ones), v128.load32_splat(x, BYTE_OFFSET));
  return f32x4.convert_i32x4_s(sum);
}

function high(levels: v128, mask: v128): v128 {
  return v128.and(i16x8.shr_u(levels, 4), mask);
}

function oneToken<Sum>(sums: usize, levels: usize, scales: usize, x: usize, groups: i32): void {
  const mask = v128.load32_splat(LOW_NIBBLES), ones = v128.load32_splat(ONES);
  const halfBits = v128.load32_splat(HALF_BITS);
  let total = f32x4.splat(0);
  const end = levels + 64 * groups;
  do {
    const a = v128.load(levels), b = v128.load(levels, 16), c = v128.load(levels, 32), d = v128.load(levels, 48);
    const sum = dotGroup<Sum>(
      x, ones, v128.and(a, mask), v128.and(b, mask), v128.and(c, mask), v128.and(d, mask),
      high(a, mask), high(b, mask), high(c, mask), high(d, mask),
    );
    total = multiplyAdd(total, sum, f32x4.mul(rowScales(scales, halfBits), v128.load32_splat(x, BYTE_SCALE)));
    levels += 64; scales += 8; x += BYTE_RECORD;
  } while (levels < end);
  v128.store(sums, total);
}

/** Unpacks each group once, into eight registers, for all of the tokens. */
function manyTokens<Sum>(sums: usize, levels: usize, scales: usize, x: usize, groups: i32, tokens: i32): void {
  const ones = v128.load32_splat(ONES);
  const last = sums + 16 * tokens;
  for (let at = sums; at < last; at += 16) v128.store(at, f32x4.splat(0));
  const end = levels + 64 * groups;
  do {
    const mask = v128.load32_splat(LOW_NIBBLES);
    const a = v128.load(levels), b = v128.load(levels, 16), c = v128.load(levels, 32), d = v128.load(levels, 48);
    const w0 = v128.and(a, mask), w1 = v128.and(b, mask), w2 = v128.and(c, mask), w3 = v128.and(d, mask);
    const w4 = high(a, mask), w5 = high(b, mask), w6 = high(c, mask), w7 = high(d, mask);
    const byRow = rowScales(scales, v128.load32_splat(HALF_BITS));
    let at = sums;
    do {
      const sum = dotGroup<Sum>(x, ones, w0, w1, w2, w3, w4, w5, w6, w7);
      v128.store(at, multiplyAdd(v128.load(at), sum, f32x4.mul(byRow, v128.load32_splat(x, BYTE_SCALE))));
      at += 16; x += BYTE_RECORD;
    } while (at < last);
    levels += 64; scales += 8;
  } while (levels < end);
}

function multiply<Sum>(
  sums: usize, levels: usize, scales: usize, bytes: usize, _wide: usize, groups: i32, tokens: i32,
): void {
  for (let four = 0; four < 4; four++) {
    if (tokens == 1) oneToken<Sum>(sums, levels, scales, bytes, groups);
    else manyTokens<Sum>(sums, levels, scales, bytes, groups, tokens);
    sums += 16 * tokens; levels += 64 * groups; scales += 8 * groups;
  }
}

export function relaxed16(): u32 {
  if (!ASC_FEATURE_RELAXED_SIMD) return 0;
  else return indexOf((a, b, c, d, e, f, g) => multiply<i16>(a, b, c, d, e, f, g));
}

export function relaxed32(): u32 {
  if (!ASC_FEATURE_RELAXED_SIMD) return 0;
  else return indexOf((a, b, c, d, e, f, g) => multiply<i32>(a, b, c, d, e, f, g));
}
