/** Making and reading tensors without any stock kernel, so the same way on every backend. */
import * as tf from '@tensorflow/tfjs';
import { BackendError } from '../../common/errors';
import type { Ops } from './ops';

export type Slot = [position: number, row: number];

export function integers(values: number[]): tf.Tensor {
  return tf.tensor(Int32Array.from(values), [values.length], 'int32');
}

export function slots(values: Slot[]): tf.Tensor {
  return tf.tensor(Int32Array.from(values.flat()), [values.length, 2], 'int32');
}

/** A variable of zeros. */
export function newCache(rows: number, width: number): tf.Variable {
  return tf.tidy(() => tf.variable(tf.tensor(new Float32Array(rows * width), [rows, width])));
}

export function notFinite({ backend }: Pick<Ops, 'backend'>): BackendError {
  return new BackendError(`The ${backend} backend gave a result that is not a number.`);
}

/** No model's output is NaN or infinite, so one that is shows a fault in the backend. */
export async function readFinite(ops: Ops, tensor: tf.Tensor): Promise<Float32Array> {
  const values = await ops.read(tensor);
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) throw notFinite(ops);
  return values instanceof Int32Array ? new Float32Array(values) : values;
}

/** Computes tensors, reads them back, and leaves none behind. */
export async function readAll(ops: Ops, compute: () => tf.Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(compute);
  try {
    return await Promise.all(tensors.map((tensor) => readFinite(ops, tensor)));
  } finally {
    tf.dispose(tensors);
  }
}
