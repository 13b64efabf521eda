// Attention's two products, for a batch of either one query or eight. Eight queries lie side by
// side in two vectors, so that a key or a value is fetched once for them all.
//
// `rows` holds the address of each key or value. Scores are [keys, heads, batch], `span` to a key.

import { addScaled, dot, fetchAhead, get, item, multiplyAdd, roundUp, set } from './floats';

export const BATCH = 8;

/** Keys and values are taken this many at a time, which stay in the first cache meanwhile. */
const BLOCK = 8;

function rowAt(rows: usize, index: i32): usize {
  return load<usize>(item(rows, index));
}

/** Values are fetched with their keys, since memory is read far quicker with no gaps. */
function fetchBlock(rows: usize, first: i32, keys: i32, rowLength: i32): void {
  for (let key = first; key < min(first + BLOCK, keys); key++) {
    fetchAhead(rowAt(rows, key), 4 * rowLength);
  }
}

/** One head's scores of four keys, for eight queries. */
// prettier-ignore
function scoreFour(
  out: usize, span: i32, queries: usize, a: usize, b: usize, c: usize, d: usize, width: i32,
): void {
  let a0 = f32x4.splat(0), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
  const end = item(a, width);
  do {
    const q0 = v128.load(queries), q1 = v128.load(queries, 16);
    const ka = v128.load32_splat(a);
    a0 = multiplyAdd(a0, q0, ka); a1 = multiplyAdd(a1, q1, ka);
    const kb = v128.load32_splat(b);
    b0 = multiplyAdd(b0, q0, kb); b1 = multiplyAdd(b1, q1, kb);
    const kc = v128.load32_splat(c);
    c0 = multiplyAdd(c0, q0, kc); c1 = multiplyAdd(c1, q1, kc);
    const kd = v128.load32_splat(d);
    d0 = multiplyAdd(d0, q0, kd); d1 = multiplyAdd(d1, q1, kd);
    queries += 32; a += 4; b += 4; c += 4; d += 4;
  } while (a < end);
  v128.store(out, a0); v128.store(out, a1, 16); out = item(out, span);
  v128.store(out, b0); v128.store(out, b1, 16); out = item(out, span);
  v128.store(out, c0); v128.store(out, c1, 16); out = item(out, span);
  v128.store(out, d0); v128.store(out, d1, 16);
}

/** Adds four columns of some keys' values to eight queries' sums. */
// prettier-ignore
function mixFour(
  sums: usize, weights: usize, span: i32, rows: usize, keys: i32, offset: usize,
): void {
  let a0 = v128.load(sums), a1 = v128.load(sums, 16);
  let b0 = v128.load(sums, 32), b1 = v128.load(sums, 48);
  let c0 = v128.load(sums, 64), c1 = v128.load(sums, 80);
  let d0 = v128.load(sums, 96), d1 = v128.load(sums, 112);
  const end = item(rows, keys);
  do {
    const w0 = v128.load(weights), w1 = v128.load(weights, 16);
    const value = load<usize>(rows) + offset;
    const va = v128.load32_splat(value);
    a0 = multiplyAdd(a0, w0, va); a1 = multiplyAdd(a1, w1, va);
    const vb = v128.load32_splat(value, 4);
    b0 = multiplyAdd(b0, w0, vb); b1 = multiplyAdd(b1, w1, vb);
    const vc = v128.load32_splat(value, 8);
    c0 = multiplyAdd(c0, w0, vc); c1 = multiplyAdd(c1, w1, vc);
    const vd = v128.load32_splat(value, 12);
    d0 = multiplyAdd(d0, w0, vd); d1 = multiplyAdd(d1, w1, vd);
    weights = item(weights, span);
    rows += 4;
  } while (rows < end);
  v128.store(sums, a0); v128.store(sums, a1, 16);
  v128.store(sums, b0, 32); v128.store(sums, b1, 48);
  v128.store(sums, c0, 64); v128.store(sums, c1, 80);
  v128.store(sums, d0, 96); v128.store(sums, d1, 112);
}

/** Sets the scores to the products of queries [heads, width, batch] with the rows. */
// prettier-ignore
export function scoreRows(
  scores: usize, queries: usize, rows: usize, rowLength: i32,
  keys: i32, heads: i32, width: i32, batch: i32,
): void {
  const span = roundUp(heads * batch, 4);
  for (let key = 0; key < keys; key += batch == 1 ? 1 : 4) {
    if (key % BLOCK == 0) fetchBlock(rows, key, keys, rowLength);
    for (let head = 0, column = 0; head < heads; head++, column += width) {
      const a = item(rowAt(rows, key), column);
      if (batch == 1) {
        set(scores, key * span + head, dot(item(queries, column), a, width));
        continue;
      }
      const b = item(rowAt(rows, min(key + 1, keys - 1)), column);
      const c = item(rowAt(rows, min(key + 2, keys - 1)), column);
      const d = item(rowAt(rows, min(key + 3, keys - 1)), column);
      const out = item(scores, key * span + head * BATCH);
      scoreFour(out, span, item(queries, column * BATCH), a, b, c, d, width);
    }
  }
}

/** Sets sums [heads, width up to a multiple of 4, batch] to the weighted sums of the values. */
// prettier-ignore
export function mixRows(
  sums: usize, weights: usize, rows: usize, keys: i32, heads: i32, width: i32, batch: i32,
): void {
  const span = roundUp(heads * batch, 4), padded = roundUp(width, 4);
  memory.fill(sums, 0, 4 * heads * padded * batch);
  for (let key = 0; key < keys; key += batch == 1 ? 1 : BLOCK) {
    for (let head = 0; head < heads; head++) {
      const column = (heads + head) * width; // a row's value follows its key
      const sum = item(sums, head * padded * batch);
      const weight = item(weights, key * span + head * batch);
      if (batch == 1) {
        if (get(weight, 0) > 0) addScaled(sum, item(rowAt(rows, key), column), get(weight, 0), width);
        continue;
      }
      const count = min(BLOCK, keys - key);
      for (let d = 0; d < width; d += 4) {
        mixFour(item(sum, d * BATCH), weight, span, item(rows, key), count, 4 * (column + d));
      }
    }
  }
}
