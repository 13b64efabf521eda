/** The twin of `attend.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { sizeOf, type Attention } from '../ops';

function dot(a: Float32Array, b: Float32Array, start: number): number {
  let total = 0;
  for (let d = 0; d < a.length; d++) total += a[d]! * b[start + d]!;
  return total;
}

export function attend({ heads, scale, distances, ...tensors }: Attention): tf.Tensor {
  const [tokens, inner] = sizeOf(tensors.queries);
  const [keys] = sizeOf(tensors.keysValues);
  const headWidth = inner / heads;
  const queries = tensors.queries.dataSync<'float32'>();
  const keysValues = tensors.keysValues.dataSync<'float32'>();
  const placed = distances && {
    queries: distances.queryPositions.dataSync(),
    keys: distances.keyPositions.dataSync(),
    bias: distances.bias.dataSync(),
    lastRow: sizeOf(distances.bias)[0] - 1,
  };
  const queryBiases = distances?.relative?.queryBiases.dataSync();
  const table = distances?.relative?.table.dataSync<'float32'>();

  const output = new Float32Array(tokens * inner);
  const scores = new Float32Array(keys);
  const forContent = new Float32Array(headWidth); // q + u
  const forPosition = new Float32Array(headWidth); // q + v

  function score(token: number, head: number, key: number): number {
    const column = head * headWidth;
    let byDistance = 0;
    if (distances && placed) {
      const distance = placed.queries[token]! - placed.keys[key]!;
      if (distances.causal && distance < 0) return -Infinity;
      const row = Math.min(Math.max(distance - distances.first, 0), placed.lastRow);
      byDistance = placed.bias[row * heads + head]!;
      if (table) byDistance += dot(forPosition, table, row * inner + column);
    }
    return scale * (dot(forContent, keysValues, key * 2 * inner + column) + byDistance);
  }

  for (let head = 0; head < heads; head++) {
    const column = head * headWidth;
    for (let token = 0; token < tokens; token++) {
      const start = token * inner + column;
      for (let d = 0; d < headWidth; d++) {
        forContent[d] = queries[start + d]! + (queryBiases?.[column + d] ?? 0);
        forPosition[d] = queries[start + d]! + (queryBiases?.[inner + column + d] ?? 0);
      }

      let largest = -Infinity;
      for (let key = 0; key < keys; key++) {
        largest = Math.max(largest, (scores[key] = score(token, head, key)));
      }

      let total = 0;
      for (let key = 0; key < keys; key++) {
        const weight = Math.exp(scores[key]! - largest);
        if (weight === 0) continue;
        total += weight;
        const value = (key * 2 + 1) * inner + column;
        for (let d = 0; d < headWidth; d++) output[start + d]! += weight * keysValues[value + d]!;
      }
      for (let d = 0; d < headWidth; d++) output[start + d]! /= total;
    }
  }
  return tf.tensor(output, [tokens, inner]);
}
