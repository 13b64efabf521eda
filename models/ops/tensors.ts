/** Making and reading tensors without any stock kernel, so the same way on every backend. */
import * as tf from '@tensorflow/tfjs';
import type { Draft, Ends, Ops } from './ops';

export type Place = [position: number, row: number];

export function integers(values: number[]): tf.Tensor {
  return tf.tensor(Int32Array.from(values), [values.length], 'int32');
}

export function places(values: Place[]): tf.Tensor {
  return tf.tensor(Int32Array.from(values.flat()), [values.length, 2], 'int32');
}

/** A variable of zeros. */
export function newCache(rows: number, width: number): tf.Variable {
  return tf.tidy(() => tf.variable(tf.tensor(new Float32Array(rows * width), [rows, width])));
}

/** A draft with room for one token for each number in `noise`. START is 0, so it is in place. */
export function newDraft(noise: number[], lanes: number): Draft {
  return { lanes, written: newCache(lanes + noise.length, 2), noise: tf.tensor(noise) };
}

/** The ends of a draft's lanes, each given with its last token, when `step` tokens are written. */
export function newEnds(
  { lanes }: Draft,
  step: number,
  live: [lane: number, token: number][],
): Ends {
  return tf.tidy(() => ({
    tokens: tf.variable(integers(live.map(([, token]) => token))),
    places: tf.variable(places(live.map(([lane]) => [step, step * lanes + lane]))),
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
