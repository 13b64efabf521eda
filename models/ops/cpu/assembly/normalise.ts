// The CPU's normalise.wgsl.

import { dot, get, item, set } from './floats';

export function normalise(
  output: usize, // [tokens, width]
  input: usize, // [tokens, width]
  gain: usize, // [width]
  bias: usize, // [width]
  tokens: i32,
  width: i32,
  epsilon: f32,
): void {
  for (let token = 0; token < tokens; token++) {
    const x = item(input, token * width);
    const y = item(output, token * width);
    let total: f32 = 0;
    for (let i = 0; i < width; i++) total += get(x, i);
    const mean = total / (width as f32);
    for (let i = 0; i < width; i++) set(y, i, get(x, i) - mean);
    const scale: f32 = 1 / sqrt(dot(y, y, width) / (width as f32) + epsilon);
    for (let i = 0; i < width; i++) {
      set(y, i, get(y, i) * scale * get(gain, i) + get(bias, i));
    }
  }
}
