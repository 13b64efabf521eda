/** The cosines and sines of rotary positions and of R(i − j), worked out once in double precision. */
import * as tf from '@tensorflow/tfjs';

const SINUSOID_BASE = 10_000;

interface Widths {
  headWidth: number;
  sinusoidWidth: number;
  rotaryBase: number;
}

/** [positions, D + S]: D / 2 cosines and D / 2 sines for the rotary term, then the sinusoid's. */
export function angleTable(positions: number, widths: Widths): tf.Tensor {
  const { headWidth, sinusoidWidth, rotaryBase } = widths;
  const stride = headWidth + sinusoidWidth;
  const table = new Float32Array(positions * stride);
  function fill(column: number, width: number, base: number): void {
    for (let pair = 0; pair < width / 2; pair++) {
      const rate = base ** ((-2 * pair) / width);
      for (let position = 0; position < positions; position++) {
        const index = position * stride + column + pair;
        table[index] = Math.cos(position * rate);
        table[index + width / 2] = Math.sin(position * rate);
      }
    }
  }
  fill(0, headWidth, rotaryBase);
  fill(headWidth, sinusoidWidth, SINUSOID_BASE);
  return tf.tensor(table, [positions, stride]);
}
