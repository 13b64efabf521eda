/** The CPU's `embed.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { sum } from '../../../common/arrays';
import type { Embedding } from '../ops';
import type { Heap } from './heap';
import { readRow, type PackedMatrix } from './linear';

function moments(row: Float32Array, epsilon: number): { mean: number; deviation: number } {
  const mean = sum(row) / row.length;
  let squares = 0;
  for (const value of row) squares += (value - mean) ** 2;
  return { mean, deviation: Math.sqrt(squares / row.length + epsilon) };
}

export function embeddingOf(heap: Heap, table: PackedMatrix): Embedding {
  const width = table.columns;
  return (ids, blend) => {
    const addend = blend?.addend.dataSync();
    const gain = blend?.affine?.gain.dataSync();
    const bias = blend?.affine?.bias.dataSync();
    const output = new Float32Array(ids.size * width);

    ids.dataSync().forEach((id, token) => {
      const row = output.subarray(token * width, (token + 1) * width);
      readRow(heap, table, id, row);
      if (!blend || !addend) return;

      const word = moments(row, blend.epsilon);
      const addendStart = (token * width) % addend.length;
      for (let i = 0; i < width; i++) row[i]! += addend[addendStart + i]!;
      const summed = moments(row, blend.epsilon);
      for (let i = 0; i < width; i++) {
        const normed = (row[i]! - summed.mean) / summed.deviation;
        row[i] = normed * (gain?.[i] ?? word.deviation) + (bias?.[i] ?? word.mean);
      }
    });
    return tf.tensor(output, [ids.size, width]);
  };
}
