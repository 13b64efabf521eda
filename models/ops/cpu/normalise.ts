/** The twin of `normalise.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { sizeOf, type Norm } from '../ops';

export interface Moments {
  mean: number;
  deviation: number;
}

export function moments(row: Float32Array, epsilon: number, centred = true): Moments {
  let total = 0;
  if (centred) for (const value of row) total += value;
  const mean = total / row.length;
  let squares = 0;
  for (const value of row) squares += (value - mean) ** 2;
  return { mean, deviation: Math.sqrt(squares / row.length + epsilon) };
}

export function normalise(x: tf.Tensor, norm: Norm): tf.Tensor {
  const [tokens, width] = sizeOf(x);
  const input = x.dataSync<'float32'>();
  const gain = norm.gain.dataSync();
  const bias = norm.bias?.dataSync();
  const output = new Float32Array(input.length);
  for (let start = 0; start < input.length; start += width) {
    const row = input.subarray(start, start + width);
    const { mean, deviation } = moments(row, norm.epsilon, bias !== undefined);
    for (let i = 0; i < width; i++) {
      output[start + i] = ((row[i]! - mean) / deviation) * gain[i]! + (bias ? bias[i]! : 0);
    }
  }
  return tf.tensor(output, [tokens, width]);
}
