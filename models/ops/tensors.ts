/** Making and reading tensors without any stock kernel, so the same way on every backend. */
import * as tf from '@tensorflow/tfjs';
import { START, type Draft, type Ops } from './ops';

export function integers(values: number[]): tf.Tensor {
  return tf.tensor(Int32Array.from(values), [values.length], 'int32');
}

/** A draft with room for one step for each number in `noise`. */
export function newDraft(noise: number[]): Draft {
  return tf.tidy(() => ({
    tokens: tf.variable(integers([START, ...noise.map(() => START)])),
    cursor: tf.variable(integers([0])),
    last: tf.variable(integers([START])),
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
