import * as tf from '@tensorflow/tfjs';

/** What is added to each word, as [1, W]: the rows of a table [shares, W], mixed by the shares. */
export function feelingRow(table: Float32Array, shares: number[]): tf.Tensor {
  const width = table.length / shares.length;
  const mixed = new Float64Array(width);
  shares.forEach((share, row) => {
    table.subarray(row * width, (row + 1) * width).forEach((value, i) => {
      mixed[i] = (mixed[i] ?? 0) + share * value;
    });
  });
  return tf.tensor(Float32Array.from(mixed), [1, width]);
}
