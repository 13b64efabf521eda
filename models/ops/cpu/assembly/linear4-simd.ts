// The 4-bit product on plain SIMD, whose dot product takes 16-bit numbers.
//
// A 16-bit lane holds four levels, n0 to n3. Shifted down by 4, 8 and 12 bits it is s1 = n1 + 16 s2,
// s2 = n2 + 16 s3 and s3 = n3. So Σ n x = n0 x0 + s1 x1 + s2 (x2 − 16 x1) + s3 (x3 − 16 x2), which
// needs one mask in place of three. The wide input holds those four factors.

import { multiplyAdd } from './floats';
import { FIRST_NIBBLES, HALF_BITS, indexOf, rowScales } from './rounded';
import { WIDE_OFFSET, WIDE_RECORD, WIDE_SCALE } from './rounded';

function addDot(sum: v128, levels: v128, x: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(levels, x));
}

// prettier-ignore
function oneToken(sums: usize, levels: usize, scales: usize, x: usize, groups: i32): void {
  const mask = v128.load32_splat(FIRST_NIBBLES), halfBits = v128.load32_splat(HALF_BITS);
  let total = f32x4.splat(0);
  const end = levels + 64 * groups;
  do {
    let sum = v128.load32_splat(x, WIDE_OFFSET);
    let w = v128.load(levels);
    sum = addDot(sum, v128.and(w, mask), v128.load32_splat(x, 0));
    sum = addDot(sum, i16x8.shr_u(w, 4), v128.load32_splat(x, 8));
    sum = addDot(sum, i16x8.shr_u(w, 8), v128.load32_splat(x, 16));
    sum = addDot(sum, i16x8.shr_u(w, 12), v128.load32_splat(x, 24));
    w = v128.load(levels, 16);
    sum = addDot(sum, v128.and(w, mask), v128.load32_splat(x, 4));
    sum = addDot(sum, i16x8.shr_u(w, 4), v128.load32_splat(x, 12));
    sum = addDot(sum, i16x8.shr_u(w, 8), v128.load32_splat(x, 20));
    sum = addDot(sum, i16x8.shr_u(w, 12), v128.load32_splat(x, 28));
    w = v128.load(levels, 32);
    sum = addDot(sum, v128.and(w, mask), v128.load32_splat(x, 32));
    sum = addDot(sum, i16x8.shr_u(w, 4), v128.load32_splat(x, 40));
    sum = addDot(sum, i16x8.shr_u(w, 8), v128.load32_splat(x, 48));
    sum = addDot(sum, i16x8.shr_u(w, 12), v128.load32_splat(x, 56));
    w = v128.load(levels, 48);
    sum = addDot(sum, v128.and(w, mask), v128.load32_splat(x, 36));
    sum = addDot(sum, i16x8.shr_u(w, 4), v128.load32_splat(x, 44));
    sum = addDot(sum, i16x8.shr_u(w, 8), v128.load32_splat(x, 52));
    sum = addDot(sum, i16x8.shr_u(w, 12), v128.load32_splat(x, 60));
    const scale = f32x4.mul(rowScales(scales, halfBits), v128.load32_splat(x, WIDE_SCALE));
    total = multiplyAdd(total, f32x4.convert_i32x4_s(sum), scale);
    levels += 64; scales += 8; x += WIDE_RECORD;
  } while (levels < end);
  v128.store(sums, total);
}

/** Unpacks each group once, for all of the tokens. */
// prettier-ignore
function manyTokens(sums: usize, levels: usize, scales: usize, x: usize, groups: i32, tokens: i32): void {
  const last = sums + 16 * tokens;
  for (let at = sums; at < last; at += 16) v128.store(at, f32x4.splat(0));
  const end = levels + 64 * groups;
  do {
    const mask = v128.load32_splat(FIRST_NIBBLES);
    const a = v128.load(levels), a0 = v128.and(a, mask);
    const a1 = i16x8.shr_u(a, 4), a2 = i16x8.shr_u(a, 8), a3 = i16x8.shr_u(a, 12);
    const b = v128.load(levels, 16), b0 = v128.and(b, mask);
    const b1 = i16x8.shr_u(b, 4), b2 = i16x8.shr_u(b, 8), b3 = i16x8.shr_u(b, 12);
    const c = v128.load(levels, 32), c0 = v128.and(c, mask);
    const c1 = i16x8.shr_u(c, 4), c2 = i16x8.shr_u(c, 8), c3 = i16x8.shr_u(c, 12);
    const d = v128.load(levels, 48), d0 = v128.and(d, mask);
    const d1 = i16x8.shr_u(d, 4), d2 = i16x8.shr_u(d, 8), d3 = i16x8.shr_u(d, 12);
    const byRow = rowScales(scales, v128.load32_splat(HALF_BITS));
    let at = sums;
    do {
      let sum = v128.load32_splat(x, WIDE_OFFSET);
      sum = addDot(sum, a0, v128.load32_splat(x, 0));
      sum = addDot(sum, a1, v128.load32_splat(x, 8));
      sum = addDot(sum, a2, v128.load32_splat(x, 16));
      sum = addDot(sum, a3, v128.load32_splat(x, 24));
      sum = addDot(sum, b0, v128.load32_splat(x, 4));
      sum = addDot(sum, b1, v128.load32_splat(x, 12));
      sum = addDot(sum, b2, v128.load32_splat(x, 20));
      sum = addDot(sum, b3, v128.load32_splat(x, 28));
      sum = addDot(sum, c0, v128.load32_splat(x, 32));
      sum = addDot(sum, c1, v128.load32_splat(x, 40));
      sum = addDot(sum, c2, v128.load32_splat(x, 48));
      sum = addDot(sum, c3, v128.load32_splat(x, 56));
      sum = addDot(sum, d0, v128.load32_splat(x, 36));
      sum = addDot(sum, d1, v128.load32_splat(x, 44));
      sum = addDot(sum, d2, v128.load32_splat(x, 52));
      sum = addDot(sum, d3, v128.load32_splat(x, 60));
      const scale = f32x4.mul(byRow, v128.load32_splat(x, WIDE_SCALE));
      v128.store(at, multiplyAdd(v128.load(at), f32x4.convert_i32x4_s(sum), scale));
      at += 16; x += WIDE_RECORD;
    } while (at < last);
    levels += 64; scales += 8;
  } while (levels < end);
}

// prettier-ignore
function multiply(
  sums: usize, levels: usize, scales: usize, _bytes: usize, wide: usize, groups: i32, tokens: i32,
): void {
  for (let four = 0; four < 4; four++) {
    if (tokens == 1) oneToken(sums, levels, scales, wide, groups);
    else manyTokens(sums, levels, scales, wide, groups, tokens);
    sums += 16 * tokens; levels += 64 * groups; scales += 8 * groups;
  }
}

export function simd(): u32 {
  return indexOf(multiply);
}
