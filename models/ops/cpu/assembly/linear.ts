// The twin of linear.wgsl. Each input row is rounded to 16 bits, so that the 8-bit matrix is
// multiplied as it is, eight products to an instruction.

import { get, item, set, sumLanes } from './floats';

/** Rounds a row into `rounded`, and gives its scale. No lane of a row's sum can then overflow. */
function round(row: usize, rounded: usize, columns: i32, stride: i32): f32 {
  let largest: f32 = 1e-30;
  for (let i = 0; i < columns; i++) largest = max(largest, abs(get(row, i)));
  const steps = min(32767, i32.MAX_VALUE / ((127 * stride) / 4)) as f32;
  const perStep = steps / largest;
  for (let i = 0; i < stride; i++) {
    store<i16>(rounded + 2 * i, i < columns ? (nearest(get(row, i) * perStep) as i16) : 0);
  }
  return largest / steps;
}

function multiplyAdd(sums: v128, a: v128, b: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(a, b));
}

function total(sums: v128): f32 {
  return sumLanes(f32x4.convert_i32x4_s(sums));
}

/** One token by two rows of the matrix. */
function oneByTwo(x: usize, a: usize, b: usize, stride: usize, outA: usize, outB: usize): void {
  let sumA = i32x4.splat(0);
  let sumB = sumA;
  for (let i: usize = 0; i < stride; i += 8) {
    const eight = v128.load(x + 2 * i);
    sumA = multiplyAdd(sumA, eight, v128.load8x8_s(a + i));
    sumB = multiplyAdd(sumB, eight, v128.load8x8_s(b + i));
  }
  store<f32>(outA, total(sumA));
  store<f32>(outB, total(sumB));
}

/** Four tokens by two rows, which is as many sums as there are registers for. */
// prettier-ignore
function fourByTwo(
  x: usize, a: usize, b: usize, stride: usize, outA: usize, outB: usize, rows: i32,
): void {
  const zero = i32x4.splat(0);
  let a0 = zero, a1 = zero, a2 = zero, a3 = zero, b0 = zero, b1 = zero, b2 = zero, b3 = zero;
  const next = 2 * stride;
  for (let i: usize = 0; i < stride; i += 8, x += 16) {
    const wa = v128.load8x8_s(a + i), wb = v128.load8x8_s(b + i);
    const x0 = v128.load(x);
    a0 = multiplyAdd(a0, x0, wa); b0 = multiplyAdd(b0, x0, wb);
    const x1 = v128.load(x + next);
    a1 = multiplyAdd(a1, x1, wa); b1 = multiplyAdd(b1, x1, wb);
    const x2 = v128.load(x + 2 * next);
    a2 = multiplyAdd(a2, x2, wa); b2 = multiplyAdd(b2, x2, wb);
    const x3 = v128.load(x + 3 * next);
    a3 = multiplyAdd(a3, x3, wa); b3 = multiplyAdd(b3, x3, wb);
  }
  set(outA, 0, total(a0)); set(outB, 0, total(b0));
  set(outA, rows, total(a1)); set(outB, rows, total(b1));
  set(outA, 2 * rows, total(a2)); set(outB, 2 * rows, total(b2));
  set(outA, 3 * rows, total(a3)); set(outB, 3 * rows, total(b3));
}

function gelu(x: f32): f32 {
  // 0.5 x (1 + tanh z) is x / (1 + e^(-2z)), which is quicker.
  return x / (1 + Mathf.exp(-1.5957691216 * (x + 0.044715 * x * x * x)));
}

export function linear(
  output: usize, // [tokens, rows]
  input: usize, // [tokens, columns]
  weights: usize, // [rows, stride] i8
  scales: usize, // [rows]
  bias: usize, // [rows]
  times: usize, // [tokens, rows]
  plus: usize, // [tokens, rows]
  tokens: i32,
  rows: i32,
  columns: i32,
  stride: i32, // the columns, padded to a multiple of 8
  hasGelu: bool,
): void {
  const rounded = heap.alloc(2 * tokens * stride);
  const inputScales = heap.alloc(4 * tokens);
  for (let token = 0; token < tokens; token++) {
    const row = item(input, token * columns);
    set(inputScales, token, round(row, rounded + 2 * token * stride, columns, stride));
  }

  for (let row = 0; row < rows; row += 2) {
    const other = min(row + 1, rows - 1); // an odd last row is done twice
    const a = weights + row * stride;
    const b = weights + other * stride;
    for (let token = 0; token < tokens;) {
      const x = rounded + 2 * token * stride;
      const out = item(output, token * rows);
      const hasFour = token + 4 <= tokens;
      if (hasFour) fourByTwo(x, a, b, stride, item(out, row), item(out, other), rows);
      else oneByTwo(x, a, b, stride, item(out, row), item(out, other));
      token += hasFour ? 4 : 1;
    }
  }

  for (let token = 0, i = 0; token < tokens; token++) {
    for (let row = 0; row < rows; row++, i++) {
      let value = get(output, i) * get(inputScales, token) * get(scales, row);
      if (bias) value += get(bias, row);
      if (hasGelu) value = gelu(value);
      if (times) value *= get(times, i);
      if (plus) value += get(plus, i);
      set(output, i, value);
    }
  }
  heap.free(inputScales);
  heap.free(rounded);
}
