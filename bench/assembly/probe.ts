// The least loops that read memory and that multiply. Each returns its sums, so that it is not dropped.

export function claim(bytes: usize): usize {
  const start = (memory.grow(((bytes >> 16) + 1) as i32) as usize) << 16;
  memory.fill(start, 1, bytes);
  return start;
}

export function read(start: usize, bytes: usize): i32 {
  let a = i32x4.splat(0);
  let b = a;
  for (let at = start, end = start + bytes; at + 128 <= end; at += 128) {
    a = v128.xor(a, v128.xor(v128.load(at), v128.load(at, 16)));
    b = v128.xor(b, v128.xor(v128.load(at, 32), v128.load(at, 48)));
    a = v128.xor(a, v128.xor(v128.load(at, 64), v128.load(at, 80)));
    b = v128.xor(b, v128.xor(v128.load(at, 96), v128.load(at, 112)));
  }
  return i32x4.extract_lane(v128.xor(a, b), 0);
}

/** The widest integer multiply-add that there is: 16 products with relaxed SIMD, and 8 without. */
function multiplyAdd(sums: v128, factors: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return i32x4.relaxed_dot_i8x16_i7x16_add_s(sums, factors, sums);
  return i32x4.add(sums, i32x4.dot_i16x8_s(sums, factors));
}

/** Twelve chains, to hide each one's latency. */
export const PRODUCTS_A_ROUND: i32 = 12 * (ASC_FEATURE_RELAXED_SIMD ? 16 : 8);

// prettier-ignore
export function multiply(start: usize, rounds: i32): i32 {
  const factors = v128.load(start);
  let a = v128.load(start, 16), b = v128.load(start, 32), c = v128.load(start, 48);
  let d = v128.load(start, 64), e = v128.load(start, 80), f = v128.load(start, 96);
  let g = v128.load(start, 112), h = v128.load(start, 128), i = v128.load(start, 144);
  let j = v128.load(start, 160), k = v128.load(start, 176), l = v128.load(start, 192);
  for (let round = 0; round < rounds; round++) {
    a = multiplyAdd(a, factors); b = multiplyAdd(b, factors); c = multiplyAdd(c, factors);
    d = multiplyAdd(d, factors); e = multiplyAdd(e, factors); f = multiplyAdd(f, factors);
    g = multiplyAdd(g, factors); h = multiplyAdd(h, factors); i = multiplyAdd(i, factors);
    j = multiplyAdd(j, factors); k = multiplyAdd(k, factors); l = multiplyAdd(l, factors);
  }
  a = v128.xor(v128.xor(a, b), v128.xor(c, d));
  e = v128.xor(v128.xor(e, f), v128.xor(g, h));
  i = v128.xor(v128.xor(i, j), v128.xor(k, l));
  return i32x4.extract_lane(v128.xor(v128.xor(a, e), i), 0);
}
