// Whole-number products of the 8-bit matrix with rows of input.
//
// `Input` is i16 for SIMD's dot product of eight pairs, or i8 for relaxed SIMD's of sixteen. The
// matrix and the input are both in vectors of 16 bytes, with those of four rows side by side:
// [rows / 4, vectors, 4]. So each is read straight through, which a processor can fetch ahead of.

import { allocate, free, item } from './floats';
import { parallel, Work } from './threads';

/** Where a row's vector lies, when each row has `vectors` of them. */
export function vectorAt(input: usize, row: i32, vector: i32, vectors: i32): usize {
  return input + 64 * ((row >> 2) * vectors + vector) + 16 * (row & 3);
}

function addDot<Input>(sums: v128, weights: v128, x: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD && sizeof<Input>() == 1) {
    return i32x4.relaxed_dot_i8x16_i7x16_add_s(weights, x, sums);
  } else {
    return i32x4.add(sums, i32x4.dot_i16x8_s(weights, x));
  }
}

/** The sum of each one's lanes. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(i32x4.shuffle(c, d, 0, 4, 1, 5), i32x4.shuffle(c, d, 2, 6, 3, 7));
  return i32x4.add(i32x4.shuffle(ab, cd, 0, 1, 4, 5), i32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

/** One row of input by four of the matrix. */
// prettier-ignore
function oneByFour<Input>(out: usize, x: usize, w: usize, end: usize): void {
  let a = i32x4.splat(0), b = a, c = a, d = a;
  do {
    const x0 = v128.load(x);
    a = addDot<Input>(a, sizeof<Input>() == 2 ? v128.load8x8_s(w) : v128.load(w), x0);
    b = addDot<Input>(b, sizeof<Input>() == 2 ? v128.load8x8_s(w, 16) : v128.load(w, 16), x0);
    c = addDot<Input>(c, sizeof<Input>() == 2 ? v128.load8x8_s(w, 32) : v128.load(w, 32), x0);
    d = addDot<Input>(d, sizeof<Input>() == 2 ? v128.load8x8_s(w, 48) : v128.load(w, 48), x0);
    if (sizeof<Input>() == 2) {
      const x1 = v128.load(x, 64);
      a = addDot<Input>(a, v128.load8x8_s(w, 8), x1);
      b = addDot<Input>(b, v128.load8x8_s(w, 24), x1);
      c = addDot<Input>(c, v128.load8x8_s(w, 40), x1);
      d = addDot<Input>(d, v128.load8x8_s(w, 56), x1);
    }
    w += 64;
    x += 64 * sizeof<Input>();
  } while (w < end);
  v128.store(out, totals(a, b, c, d));
}

/** Four rows of input by two of the matrix, which is as many sums as x86 has registers for. */
// prettier-ignore
function fourByTwo<Input>(out: usize, x: usize, w: usize, end: usize, rows: i32): void {
  let a0 = i32x4.splat(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
  do {
    let wa = sizeof<Input>() == 2 ? v128.load8x8_s(w) : v128.load(w);
    let wb = sizeof<Input>() == 2 ? v128.load8x8_s(w, 16) : v128.load(w, 16);
    let v = v128.load(x);  a0 = addDot<Input>(a0, wa, v); b0 = addDot<Input>(b0, wb, v);
    v = v128.load(x, 16);  a1 = addDot<Input>(a1, wa, v); b1 = addDot<Input>(b1, wb, v);
    v = v128.load(x, 32);  a2 = addDot<Input>(a2, wa, v); b2 = addDot<Input>(b2, wb, v);
    v = v128.load(x, 48);  a3 = addDot<Input>(a3, wa, v); b3 = addDot<Input>(b3, wb, v);
    if (sizeof<Input>() == 2) {
      wa = v128.load8x8_s(w, 8);
      wb = v128.load8x8_s(w, 24);
      v = v128.load(x, 64);  a0 = addDot<Input>(a0, wa, v); b0 = addDot<Input>(b0, wb, v);
      v = v128.load(x, 80);  a1 = addDot<Input>(a1, wa, v); b1 = addDot<Input>(b1, wb, v);
      v = v128.load(x, 96);  a2 = addDot<Input>(a2, wa, v); b2 = addDot<Input>(b2, wb, v);
      v = v128.load(x, 112); a3 = addDot<Input>(a3, wa, v); b3 = addDot<Input>(b3, wb, v);
    }
    w += 64;
    x += 64 * sizeof<Input>();
  } while (w < end);
  const first = totals(a0, b0, a1, b1), second = totals(a2, b2, a3, b3);
  v128.store64_lane(out, first, 0);
  v128.store64_lane(item(out, rows), first, 1);
  v128.store64_lane(item(out, 2 * rows), second, 0);
  v128.store64_lane(item(out, 3 * rows), second, 1);
}

@unmanaged
class Product {
  sums: usize;
  input: usize;
  weights: usize;
  count: i32;
  rows: i32;
  stride: i32;
}

/** Each four rows of the matrix are fetched once, and meet every row of input while they are near. */
function multiplyFours<Input>(job: usize, firstFour: i32, endFour: i32): void {
  const product = changetype<Product>(job);
  const sums = product.sums;
  const input = product.input;
  const count = product.count;
  const rows = product.rows;
  const stride = product.stride;
  const vectors = (stride * sizeof<Input>()) / 16;
  for (let row = 4 * firstFour; row < 4 * endFour; row += 4) {
    const w = product.weights + row * stride;
    const end = w + 4 * stride;
    for (let done = 0; done < count;) {
      const x = vectorAt(input, done, 0, vectors);
      const out = item(sums, done * rows + row);
      if (count - done < 3) {
        oneByFour<Input>(out, x, w, end);
        done++;
      } else {
        fourByTwo<Input>(out, x, w, end, rows);
        fourByTwo<Input>(item(out, 2), x, w + 32, end, rows);
        done += 4;
      }
    }
  }
}

export function multiply<Input>(
  sums: usize, // [count up to a multiple of 4, rows] i32
  input: usize,
  weights: usize,
  count: i32,
  rows: i32, // a multiple of 4
  stride: i32, // a multiple of 16
): void {
  const job = allocate(offsetof<Product>());
  const product = changetype<Product>(job);
  product.sums = sums;
  product.input = input;
  product.weights = weights;
  product.count = count;
  product.rows = rows;
  product.stride = stride;
  const work: Work = (job, first, end) => multiplyFours<Input>(job, first, end);
  parallel(work, job, rows / 4, 4 * stride * count);
  free(job);
}

/** Rearranges a matrix [rows, stride] in place as `multiply` takes it, and sums each of its rows. */
export function pack(weights: usize, sums: usize, rows: i32, stride: i32): void {
  const zero = i32x4.splat(0);
  const four = allocate(4 * stride);
  for (let row = 0; row < rows; row++) {
    if (row % 4 == 0) memory.copy(four, weights + row * stride, 4 * stride);
    let sum = zero;
    for (let i = 0, vectors = stride / 16; i < vectors; i++) {
      const vector = v128.load(four + (row % 4) * stride + 16 * i);
      v128.store(vectorAt(weights, row, i, vectors), vector);
      sum = i32x4.add(sum, i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(vector)));
    }
    v128.store32_lane(item(sums, row), totals(sum, zero, zero, zero), 0);
  }
  free(four);
}
