/** Seeded inputs for checking ops. */
import * as tf from '@tensorflow/tfjs';
import { seededRandom } from '../../common/random';
import type { QuantisedMatrix } from './ops';

export interface SeededInputs {
  /** Uniform in [-1, 1). */
  floats: (...shape: number[]) => tf.Tensor;
  matrix: (rows: number, columns: number) => QuantisedMatrix;
}

export function seededInputs(seed: number): SeededInputs {
  const random = seededRandom(seed);
  const signed = (): number => 2 * random() - 1;
  return {
    floats: (...shape) =>
      tf.tensor(Float32Array.from({ length: tf.util.sizeFromShape(shape) }, signed), shape),
    matrix: (rows, columns) => ({
      rows,
      columns,
      values: Int8Array.from({ length: rows * columns }, () => Math.round(127 * signed())),
      scales: Float32Array.from({ length: rows }, () => (0.5 + random()) / 127),
    }),
  };
}
