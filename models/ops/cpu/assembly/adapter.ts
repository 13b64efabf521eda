// The adapter's two 8-bit products, with their input rounded to 16 bits.

import { getFour, peakOf, roundEight, setFour, sumLanes } from './floats';

/** Rounds as finely as 16 bits and a 32-bit sum of products allow, and gives the size of a step. */
export function roundToSixteen(rounded: usize, values: usize, length: i32): f32 {
  let sizes = f32x4.splat(0);
  for (let i = 0; i < length; i += 4) sizes = f32x4.add(sizes, f32x4.abs(getFour(values, i)));
  const step = max(peakOf(values, length) / 32767, sumLanes(sizes) / 16_000_000);
  const perStep = f32x4.splat(1 / step);
  for (let i = 0; i < length; i += 8) v128.store(rounded + 2 * i, roundEight(values, i, perStep));
  return step;
}

function addDot(sums: v128, weights: v128, x: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(weights, x));
}

/** Four interleaved rows of 8-bit weights by one rounded input, whose length is a multiple of 16. */
@inline
export function dotFourRows(weights: usize, x: usize, length: i32): v128 {
  // Each has two rows, and two partial sums for each.
  let upper = i32x4.splat(0), lower = upper;
  const end = x + 2 * length;
  do {
    const a = v128.load64_splat(x), b = v128.load64_splat(x, 8);
    upper = addDot(addDot(upper, v128.load8x8_s(weights), a), v128.load8x8_s(weights, 16), b);
    lower = addDot(addDot(lower, v128.load8x8_s(weights, 8), a), v128.load8x8_s(weights, 24), b);
    const c = v128.load64_splat(x, 16), d = v128.load64_splat(x, 24);
    upper = addDot(addDot(upper, v128.load8x8_s(weights, 32), c), v128.load8x8_s(weights, 48), d);
    lower = addDot(addDot(lower, v128.load8x8_s(weights, 40), c), v128.load8x8_s(weights, 56), d);
    weights += 64; x += 32;
  } while (x < end);
  const sums = i32x4.add(i32x4.shuffle(upper, lower, 0, 2, 4, 6), i32x4.shuffle(upper, lower, 1, 3, 5, 7));
  return f32x4.convert_i32x4_s(sums);
}

/** Sets `narrow` [rank] to `factor` A x. `rounded` is room for x at 16 bits. */
export function multiplyByA(
  narrow: usize, a: usize, scales: usize, x: usize, rounded: usize, rank: i32, columns: i32, factor: f32,
): void {
  const step = f32x4.splat(factor * roundToSixteen(rounded, x, columns));
  for (let row = 0; row < rank; row += 4) {
    const sums = dotFourRows(a + row * columns, rounded, columns);
    setFour(narrow, row, f32x4.mul(sums, f32x4.mul(step, getFour(scales, row))));
  }
}
