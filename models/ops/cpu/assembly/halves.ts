// 16-bit floats, which WebAssembly has no instructions for.

import { getFour, item } from './floats';

/** From a half's exponent to a float's. */
const REBIAS = reinterpret<f32>((127 + 112) << 23);

/** Four halves as floats. They are finite: memory that is not is never kept. */
export function loadHalves(at: usize): v128 {
  const bits = v128.and(i32x4.shl(v128.load16x4_s(at), 13), i32x4.splat(0x8fffe000));
  return f32x4.mul(bits, f32x4.splat(REBIAS));
}

/** Rounds to the nearest. What is too large, or NaN, becomes infinite. */
function halvesOf(four: v128): v128 {
  const small = f32x4.mul(f32x4.abs(four), f32x4.splat(1 / REBIAS));
  const rounded = i32x4.shr_u(i32x4.add(small, i32x4.splat(0x1000)), 13);
  const sign = v128.and(i32x4.shr_u(four, 16), i32x4.splat(0x8000));
  return v128.or(i32x4.min_u(rounded, i32x4.splat(0x7c00)), sign);
}

/** The CPU's halves.wgsl. */
export function toHalves(
  output: usize, // [tokens, width] halves
  input: usize, // [tokens, stride]
  tokens: i32,
  stride: i32,
  width: i32, // a multiple of 8
): void {
  for (let token = 1; token <= tokens; token++) {
    const row = item(input, token * stride - width);
    for (let i = 0; i < width; i += 8, output += 16) {
      const first = halvesOf(getFour(row, i));
      v128.store(output, i16x8.narrow_i32x4_u(first, halvesOf(getFour(row, i + 4))));
    }
  }
}
