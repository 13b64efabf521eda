// The twin of attend.wgsl.

import { addScaled, dot, get, item, set } from './floats';

/** A key scored this far below the best has under a billionth of its weight. */
const NEGLIGIBLE: f32 = -21;

/** Sets `sum` to `query + bias`, or to the query alone. */
function biased(sum: usize, query: usize, bias: usize, width: i32): void {
  for (let d = 0; d < width; d++) set(sum, d, get(query, d) + (bias ? get(bias, d) : 0));
}

/** Sets `mixed` to the values' mean under the scores' softmax. Values lie `stride` apart. */
function mix(mixed: usize, scores: usize, keys: i32, values: usize, stride: i32, width: i32): void {
  let largest: f32 = -Infinity;
  for (let key = 0; key < keys; key++) largest = max(largest, get(scores, key));
  memory.fill(mixed, 0, 4 * width);
  let total: f32 = 0;
  for (let key = 0; key < keys; key++) {
    const below = get(scores, key) - largest;
    if (below < NEGLIGIBLE) continue;
    const weight = Mathf.exp(below);
    total += weight;
    addScaled(mixed, item(values, key * stride), weight, width);
  }
  for (let d = 0; d < width; d++) set(mixed, d, get(mixed, d) / total);
}

export function attend(
  output: usize, // [tokens, inner]
  queries: usize, // [tokens, inner]
  keysValues: usize, // [keys, lanes, 2, inner]
  queryPositions: usize, // [tokens] i32
  keyPositions: usize, // [keys] i32
  bias: usize, // [distances, heads]
  queryBiases: usize, // [2, inner]: u, then v
  table: usize, // [distances, inner]
  tokens: i32,
  keys: i32,
  lanes: i32,
  heads: i32,
  width: i32, // of a head
  distances: i32,
  firstDistance: i32,
  causal: bool,
  scale: f32,
): void {
  const inner = heads * width;
  const stride = lanes * 2 * inner;
  const scores = heap.alloc(4 * (keys + 2 * width));
  const forContent = item(scores, keys); // q + u
  const forPosition = item(forContent, width); // q + v

  for (let head = 0, column = 0; head < heads; head++, column += width) {
    for (let token = 0; token < tokens; token++) {
      const query = item(queries, token * inner + column);
      const firstKey = item(keysValues, (token % lanes) * 2 * inner + column);
      biased(forContent, query, table ? item(queryBiases, column) : 0, width);
      if (table) biased(forPosition, query, item(queryBiases, inner + column), width);

      let lastRow = -1;
      let byDistance: f32 = 0;
      for (let key = 0; key < keys; key++) {
        if (bias) {
          const apart = load<i32>(item(queryPositions, token)) - load<i32>(item(keyPositions, key));
          if (causal && apart < 0) {
            set(scores, key, -Infinity);
            continue;
          }
          // Most keys of a full memory are past the clamp, and share one row.
          const row = min(max(apart - firstDistance, 0), distances - 1);
          if (row != lastRow) {
            byDistance = get(bias, row * heads + head);
            if (table) byDistance += dot(forPosition, item(table, row * inner + column), width);
            lastRow = row;
          }
        }
        const byContent = dot(forContent, item(firstKey, key * stride), width);
        set(scores, key, scale * (byContent + byDistance));
      }
      mix(item(output, token * inner + column), scores, keys, item(firstKey, inner), stride, width);
    }
  }
  heap.free(scores);
}
