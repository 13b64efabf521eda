// Arrays of 32-bit numbers, given by their addresses. An address of 0 means that the array is absent.
// Every block has room after its end, so a kernel may read its last items as part of a whole four.

const SPARE_BYTES = 64;

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes + SPARE_BYTES);
}

export function free(address: usize): void {
  heap.free(address);
}

/** `multiple` is a power of two. */
export function roundUp(count: i32, multiple: i32): i32 {
  return (count + multiple - 1) & -multiple;
}

export function item(array: usize, index: i32): usize {
  return array + ((index as usize) << 2);
}

export function get(array: usize, index: i32): f32 {
  return load<f32>(item(array, index));
}

export function set(array: usize, index: i32, value: f32): void {
  store<f32>(item(array, index), value);
}

export function getInteger(array: usize, index: i32): i32 {
  return load<i32>(item(array, index));
}

export function setInteger(array: usize, index: i32, value: i32): void {
  store<i32>(item(array, index), value);
}

export function getFour(array: usize, index: i32): v128 {
  return v128.load(item(array, index));
}

export function setFour(array: usize, index: i32, four: v128): void {
  v128.store(item(array, index), four);
}

/** Somewhere to put what `fetchAhead` reads, so that no compiler drops the reads. */
const UNUSED = memory.data(4);

/** WebAssembly has no prefetch, so this reads a byte from each cache line, which all arrive at once. */
export function fetchAhead(address: usize, bytes: i32): void {
  let seen = 0;
  for (const end = address + bytes; address < end; address += 64) seen |= load<u8>(address);
  store<i32>(UNUSED, seen);
}

export function multiplyAdd(sums: v128, a: v128, b: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, sums);
  else return f32x4.add(sums, f32x4.mul(a, b));
}

export function sumLanes(four: v128): f32 {
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}

export function largestLane(four: v128): f32 {
  const two = f32x4.pmax(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return max(f32x4.extract_lane(two, 0), f32x4.extract_lane(two, 1));
}

/** The largest magnitude, and at least 1e-30. It is NaN if any is, or rounding would hide that. */
export function peakOf(values: usize, length: i32): f32 {
  let sizes = i32x4.splat(reinterpret<i32>(1e-30 as f32));
  // As whole numbers, magnitudes keep their order and NaN is the largest.
  for (let i = 0; i < length; i += 4) sizes = i32x4.max_s(sizes, f32x4.abs(getFour(values, i)));
  return largestBits(sizes);
}

export function largestBits(four: v128): f32 {
  const two = i32x4.max_s(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(i32x4.max_s(two, i32x4.shuffle(two, two, 1, 0, 3, 2)), 0);
}

/** Four floats times `perStep`, as the nearest whole numbers. */
export function roundFour(four: v128, perStep: v128): v128 {
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the lowest bits.
  const rounder = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.mul(four, perStep), rounder), rounder);
}

/** Eight floats from `index` on, times `perStep`, as whole numbers of 16 bits. */
export function roundEight(values: usize, index: i32, perStep: v128): v128 {
  const first = roundFour(getFour(values, index), perStep);
  return i16x8.narrow_i32x4_s(first, roundFour(getFour(values, index + 4), perStep));
}

export function dot(a: usize, b: usize, length: i32): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  const end = item(a, length);
  for (; a + 32 <= end; a += 32, b += 32) {
    even = multiplyAdd(even, v128.load(a), v128.load(b));
    odd = multiplyAdd(odd, v128.load(a, 16), v128.load(b, 16));
  }
  let total = sumLanes(f32x4.add(even, odd));
  for (; a < end; a += 4, b += 4) total += load<f32>(a) * load<f32>(b);
  return total;
}

/** target += share * source, up to a whole four. */
export function addScaled(target: usize, source: usize, share: f32, length: i32): void {
  const shares = f32x4.splat(share);
  for (const end = item(target, length); target < end; target += 16, source += 16) {
    v128.store(target, multiplyAdd(v128.load(target), shares, v128.load(source)));
  }
}

/** e^x to a few parts in ten million, as 2^n e^r with Taylor's series for a small r. |x| < 87. */
export function exp(x: v128): v128 {
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the lowest bits.
  const rounder = f32x4.splat(12582912);
  const shifted = multiplyAdd(rounder, x, f32x4.splat(1.442695041));
  const r = multiplyAdd(x, f32x4.sub(shifted, rounder), f32x4.splat(-0.6931471806));
  let series = multiplyAdd(f32x4.splat(1.0 / 120), r, f32x4.splat(1.0 / 720));
  series = multiplyAdd(f32x4.splat(1.0 / 24), r, series);
  series = multiplyAdd(f32x4.splat(1.0 / 6), r, series);
  series = multiplyAdd(f32x4.splat(0.5), r, series);
  series = multiplyAdd(f32x4.splat(1), r, series);
  series = multiplyAdd(f32x4.splat(1), r, series);
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

/** A score this far below the best has under a billionth of its weight. */
const NEGLIGIBLE: f32 = -21;

/** A softmax's weights before they are divided by their sum. The negligible are exactly 0. */
export function weigh(scores: v128, largest: v128): v128 {
  const below = f32x4.sub(scores, largest);
  const floor = f32x4.splat(NEGLIGIBLE);
  return v128.and(exp(f32x4.pmax(below, floor)), f32x4.gt(below, floor));
}
