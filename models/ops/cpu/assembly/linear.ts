// The CPU's linear.wgsl. Each token's input is rounded to 14 bits, so that the 8-bit matrix is
// multiplied as it is. Fewer bits would be quicker, but T5's activations have large outliers.
//
// Relaxed SIMD's dot product takes 7 bits, so it is given the input as two rows: the high and the
// low half of `rounded + OFFSET`. The sums are whole numbers, and the same either way.

import { addScaled, allocate, dot, exp, free, get, getFour, item } from './floats';
import { peakOf, roundEight, roundUp, set, setFour } from './floats';
import { multiply, vectorAt } from './products';

const OFFSET = 1 << 13;
const GELU = 1;
const GATED = 2;

/** Rounds a token's values into the input that `multiply` takes, and gives the size of a step. */
function round(rounded: usize, token: i32, values: usize, stride: i32, inHalves: bool): f32 {
  const step = peakOf(values, stride) / (min(OFFSET - 1, i32.MAX_VALUE / (127 * stride)) as f32);
  const perStep = f32x4.splat(1 / step);

  for (let i = 0; i < stride; i += 16) {
    let first = roundEight(values, i, perStep);
    let second = roundEight(values, i + 8, perStep);
    if (inHalves) {
      first = i16x8.add(first, i16x8.splat(OFFSET as i16));
      second = i16x8.add(second, i16x8.splat(OFFSET as i16));
      const mask = i16x8.splat(127);
      const at = vectorAt(rounded, 2 * token, i / 16, stride / 16);
      v128.store(at, i8x16.narrow_i16x8_u(i16x8.shr_u(first, 7), i16x8.shr_u(second, 7)));
      v128.store(at, i8x16.narrow_i16x8_u(v128.and(first, mask), v128.and(second, mask)), 16);
    } else {
      const at = vectorAt(rounded, token, i / 8, stride / 8);
      v128.store(at, first);
      v128.store(at, second, 64);
    }
  }
  return step;
}

/** Turns the sums for each token's two halves into one row of sums. */
function joinHalves(sums: usize, rowSums: usize, tokens: i32, rows: i32): void {
  for (let token = 0; token < tokens; token++) {
    const high = item(sums, 2 * token * rows);
    for (let row = 0; row < rows; row += 4) {
      const joined = i32x4.add(i32x4.shl(getFour(high, row), 7), getFour(high, rows + row));
      const offset = i32x4.mul(getFour(rowSums, row), i32x4.splat(OFFSET));
      setFour(sums, token * rows + row, i32x4.sub(joined, offset));
    }
  }
}

/** target *= factors, up to a whole four. */
function multiplyBy(target: usize, factors: usize, length: i32): void {
  for (let i = 0; i < length; i += 4) {
    setFour(target, i, f32x4.mul(getFour(target, i), getFour(factors, i)));
  }
}

/** 0.5 x (1 + tanh z) is x / (1 + e^(-2z)), which is quicker. */
function gelu(target: usize, source: usize, length: i32): void {
  for (let i = 0; i < length; i += 4) {
    const x = getFour(source, i);
    const factor = f32x4.mul(f32x4.mul(x, x), f32x4.splat(-0.0713548163));
    const power = f32x4.mul(x, f32x4.sub(factor, f32x4.splat(1.5957691216)));
    const clamped = f32x4.pmin(f32x4.pmax(power, f32x4.splat(-30)), f32x4.splat(30));
    setFour(target, i, f32x4.div(x, f32x4.add(f32x4.splat(1), exp(clamped))));
  }
}

export function linear(
  output: usize, // [tokens, outputs]
  input: usize, // [tokens, columns]
  weights: usize, // packed, with the rows up to a multiple of 4 and the columns of 16
  rowSums: usize, // [rows] i32
  scales: usize, // [rows]
  bias: usize, // [rows]
  gain: usize, // [columns]
  plus: usize, // [tokens, outputs]
  tokens: i32,
  rows: i32,
  columns: i32,
  activation: i32,
  inHalves: bool,
  epsilon: f32,
): void {
  const stride = roundUp(columns, 16);
  const paddedRows = roundUp(rows, 4);
  const outputs = activation == GATED ? rows / 2 : rows;
  const count = inHalves ? 2 * tokens : tokens;
  const rounded = allocate(2 * roundUp(tokens, 4) * stride);
  const sums = allocate(4 * roundUp(count, 4) * paddedRows);
  const steps = allocate(4 * tokens);
  const values = allocate(4 * max(stride, outputs));

  for (let token = 0; token < tokens; token++) {
    const x = item(input, token * columns);
    memory.copy(values, x, 4 * columns);
    if (gain) multiplyBy(values, gain, columns);
    for (let i = columns; i < stride; i++) set(values, i, 0);
    const deviation = gain ? sqrt(dot(x, x, columns) / (columns as f32) + epsilon) : 1;
    set(steps, token, round(rounded, token, values, stride, inHalves) / deviation);
  }

  if (ASC_FEATURE_RELAXED_SIMD && inHalves) {
    multiply<i8>(sums, rounded, weights, count, paddedRows, stride);
    joinHalves(sums, rowSums, tokens, paddedRows);
  } else {
    multiply<i16>(sums, rounded, weights, count, paddedRows, stride);
  }

  for (let token = 0; token < tokens; token++) {
    let y = item(sums, token * paddedRows);
    const step = f32x4.splat(get(steps, token));
    for (let row = 0; row < rows; row += 4) {
      const scale = f32x4.mul(step, getFour(scales, row));
      setFour(y, row, f32x4.mul(f32x4.convert_i32x4_s(getFour(y, row)), scale));
    }
    if (bias) addScaled(y, bias, 1, rows);
    if (activation >= GELU) {
      gelu(values, y, outputs);
      if (activation == GATED) multiplyBy(values, item(y, outputs), outputs);
      y = values;
    }
    if (plus) addScaled(y, item(plus, token * outputs), 1, outputs);
    memory.copy(item(output, token * outputs), y, 4 * outputs);
  }
  free(values);
  free(steps);
  free(sums);
  free(rounded);
}
