/** Seeded inputs for checking and timing ops. */
import * as tf from '@tensorflow/tfjs';
import { seededRandom } from '../../common/random';
import { GROUP, type StoredFourBit } from './four-bit';
import type { QuantisedMatrix } from './ops';

export interface SeededInputs {
  /** Uniform in [-1, 1). */
  floats: (...shape: number[]) => tf.Tensor;
  /** Floats that the CPU rounds to 8 bits with no loss, so that all backends get the same sums. */
  wholeSteps: (tokens: number, columns: number) => tf.Tensor;
  /** 1 or -1: a gain that keeps `wholeSteps` whole. */
  signs: (width: number) => tf.Tensor;
  /** Its numbers are up to about `size`. */
  matrix: (rows: number, columns: number, size?: number) => QuantisedMatrix;
  /** A matrix and its adapter's A and B, which take inputs of about 1 to outputs of about 1. */
  adapted: (
    rows: number,
    columns: number,
    rank: number,
  ) => [StoredFourBit, QuantisedMatrix, QuantisedMatrix];
}

export function seededInputs(seed: number): SeededInputs {
  const random = seededRandom(seed);
  const signed = (): number => 2 * random() - 1;
  const below = (limit: number): number => Math.floor(random() * limit);
  const tensor = (shape: number[], value: (_: unknown, index: number) => number): tf.Tensor =>
    tf.tensor(Float32Array.from({ length: tf.util.sizeFromShape(shape) }, value), shape);

  const matrix: SeededInputs['matrix'] = (rows, columns, size = 1) => ({
    rows,
    columns,
    values: new Int8Array(rows * columns).map(() => Math.round(127 * signed())),
    scales: new Float32Array(rows).map(() => (size * (0.5 + random())) / 127),
  });

  function fourBit(rows: number, columns: number): StoredFourBit {
    const exponent = 15 - Math.round(Math.log2(4 * Math.sqrt(columns)));
    const half = (): number => (below(2) << 15) | (exponent << 10) | below(1024);
    const levels = new Uint8Array((rows * columns) / 2).map(() => below(256));
    return { rows, columns, levels, scales: new Uint16Array((rows * columns) / GROUP).map(half) };
  }

  return {
    floats: (...shape) => tensor(shape, signed),
    wholeSteps: (...shape) =>
      tensor(shape, (_, i) => {
        const peak = 1 / (1 + (Math.floor(i / GROUP) % 4));
        return i % GROUP === 5 ? peak : (peak * Math.round(127 * signed())) / 127;
      }),
    signs: (width) => tensor([width], () => 1 - 2 * below(2)),
    matrix,
    adapted: (rows, columns, rank) => [
      fourBit(rows, columns),
      matrix(rank, columns, 2 / Math.sqrt(columns)),
      matrix(rows, rank, 2 / Math.sqrt(rank)),
    ],
  };
}
