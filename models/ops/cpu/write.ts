/** The twin of `write.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { sizeOf } from '../ops';

export function assign(variable: tf.Variable, values: tf.TensorLike): void {
  tf.tidy(() => {
    variable.assign(tf.tensor(values, variable.shape, variable.dtype));
  });
}

export function write(cache: tf.Variable, slots: tf.Tensor, rows: tf.Tensor): void {
  const [, width] = sizeOf(rows);
  const values = cache.dataSync();
  const fresh = rows.dataSync();
  slots.dataSync().forEach((slot, row) => {
    values.set(fresh.subarray(row * width, (row + 1) * width), slot * width);
  });
  assign(cache, values);
}
