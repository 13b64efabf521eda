/** Making and reading tensors without any stock kernel, so the same way on every backend. */
import * as tf from '@tensorflow/tfjs';
import { START, type Draft, type Ops } from './ops';

export function integers(values: number[]): tf.Tensor {
  return tf.tensor(Int32Array.from(values), [values.length], 'int32');
}

/** A draft with room for one token for each number in `noise`. */
export function newDraft(noise: number[], lanes: number): Draft {
  const filled = (length: number, value: number): tf.Variable =>
    tf.variable(integers(new Array<number>(length).fill(value)));
  return tf.tidy(() => ({
    tokens: filled(lanes + noise.length, START),
    cursors: filled(lanes, 0),
    last: filled(lanes, START),
    noise: tf.tensor(noise),
  }));
}

/** Computes tensors, reads them back, and leaves none behind. */
export async function readAll(ops: Ops, compute: () => tf.Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(compute);
  try {
    const values = await Promise.all(tensors.map((tensor) => ops.read(tensor)));
    return values.map((array) => (array instanceof Int32Array ? new Float32Array(array) : array));
  } finally {
    tf.dispose(tensors);
  }
}
