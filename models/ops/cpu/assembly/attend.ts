// The CPU's attend.wgsl. Queries that share their keys are taken eight at a time.

import { BATCH, mixRows, scoreRows } from './batches';
import { addScaled, allocate, free, get, getInteger, item } from './floats';
import { roundUp, set, setFour, setInteger, weigh } from './floats';

// The call in hand. WebAssembly passes only a few arguments in registers.
let heads = 0;
let width = 0;
let distances = 0;
let firstDistance = 0;
let isCausal = false;
/** The batch in hand: its size with the padding, its real queries, and a key's scores for it. */
let batch = 0;
let count = 0;
let span = 0;

/** Sets `target` [inner, batch] to `scale * (query + bias)`, repeating the last query as padding. */
function layOut(target: usize, queries: usize, stride: i32, bias: usize, scale: f32): void {
  for (let query = 0; query < batch; query++) {
    const source = item(queries, min(query, count - 1) * stride);
    for (let i = 0, inner = heads * width; i < inner; i++) {
      set(target, i * batch + query, scale * (get(source, i) + (bias ? get(bias, i) : 0)));
    }
  }
}

/** The tables' row for a distance. */
function rowFor(apart: i32): i32 {
  return min(max(apart - firstDistance, 0), distances - 1);
}

/** Adds the terms [distances, span] for one key's distances to its scores. */
function addDistances(scores: usize, terms: usize, querySlots: usize, position: i32): void {
  for (let query = 0; query < count; query++) {
    const apart = getInteger(querySlots, 2 * query) - position;
    const term = item(terms, rowFor(apart) * span);
    for (let i = query; i < heads * batch; i += batch) {
      set(scores, i, isCausal && apart < 0 ? -Infinity : get(scores, i) + get(term, i));
    }
  }
}

/** Turns each column of the scores into a softmax's weights, and sets `totals` to their sums. */
function softmax(scores: usize, totals: usize, keys: i32): void {
  const step = 4 * span;
  for (let column = 0; column < span; column += 4) {
    const first = item(scores, column);
    const end = first + keys * step;
    let largest = f32x4.splat(-Infinity);
    for (let at = first; at < end; at += step) largest = f32x4.pmax(largest, v128.load(at));
    let total = f32x4.splat(0);
    for (let at = first; at < end; at += step) {
      const weights = weigh(v128.load(at), largest);
      v128.store(at, weights);
      total = f32x4.add(total, weights);
    }
    setFour(totals, column, total);
  }
}

export function attend(
  output: usize, // [tokens, inner]
  queries: usize, // [tokens, queryStride]
  keysValues: usize, // [rows, 2, inner]
  querySlots: usize, // [tokens, 2] i32
  keySlots: usize, // [keys, 2] i32
  bias: usize, // [distances, heads]
  queryBiases: usize, // [2, inner]: u, then v
  table: usize, // [distances, inner]
  tokens: i32,
  queryStride: i32,
  keys: i32,
  batchSize: i32,
  headCount: i32,
  headWidth: i32,
  distanceCount: i32,
  first: i32,
  causal: bool,
  scale: f32,
): void {
  heads = headCount;
  width = headWidth;
  distances = distanceCount;
  firstDistance = first;
  isCausal = causal;
  const inner = heads * width;
  const padded = roundUp(width, 4);
  const scores = allocate(4 * roundUp(keys, 4) * heads * BATCH);
  const terms = allocate(4 * (distances + 3) * heads * BATCH);
  const vectors = allocate(4 * heads * padded * BATCH);
  const totals = allocate(4 * heads * BATCH);
  const rows = allocate(4 * keys);
  const positions = allocate(4 * keys);
  const tableRows = allocate(4 * distances);
  for (let row = 0; row < distances; row++) {
    store<usize>(item(tableRows, row), item(table, row * inner));
  }

  for (let token = 0; token < tokens; token += count) {
    batch = batchSize == 1 && tokens - token > 2 ? BATCH : 1;
    count = min(batch, tokens - token);
    span = roundUp(heads * batch, 4);
    const slots = item(querySlots, 2 * token);
    const query = item(queries, token * queryStride);

    // The keys that any query of the batch can see.
    let earliest = i32.MAX_VALUE;
    let latest = i32.MIN_VALUE;
    for (let i = 0; bias && i < count; i++) {
      earliest = min(earliest, getInteger(slots, 2 * i));
      latest = max(latest, getInteger(slots, 2 * i));
    }
    const sequence = bias ? getInteger(slots, 1) % batchSize : 0;
    let seen = 0;
    let firstRow = distances;
    let lastRow = 0;
    for (let key = 0; key < keys; key++) {
      let row = key;
      if (bias) {
        const position = getInteger(keySlots, 2 * key);
        if (causal && position > latest) continue;
        row = getInteger(keySlots, 2 * key + 1) + sequence;
        firstRow = min(firstRow, rowFor(earliest - position));
        lastRow = max(lastRow, rowFor(latest - position));
        setInteger(positions, seen, position);
      }
      store<usize>(item(rows, seen++), item(keysValues, row * 2 * inner));
    }

    layOut(vectors, query, queryStride, queryBiases, scale);
    scoreRows(scores, vectors, rows, 2 * inner, seen, heads, width, batch);

    if (bias) {
      const needed = lastRow + 1 - firstRow;
      const firstTerms = item(terms, firstRow * span);
      memory.fill(firstTerms, 0, 4 * needed * span);
      if (table) {
        layOut(vectors, query, queryStride, item(queryBiases, inner), scale);
        scoreRows(
          firstTerms,
          vectors,
          item(tableRows, firstRow),
          inner,
          needed,
          heads,
          width,
          batch,
        );
      }
      for (let row = firstRow; row <= lastRow; row++) {
        for (let head = 0; head < heads; head++) {
          const term = item(terms, row * span + head * batch);
          const added = scale * get(bias, row * heads + head);
          for (let i = 0; i < batch; i++) set(term, i, get(term, i) + added);
        }
      }
      for (let key = 0; key < seen; key++) {
        const position = getInteger(positions, key);
        const row = rowFor(earliest - position);
        // Most keys of a full memory are past the clamp, or of one age, for every query.
        if (row == rowFor(latest - position) && !(causal && position > earliest)) {
          addScaled(item(scores, key * span), item(terms, row * span), 1, span);
        } else {
          addDistances(item(scores, key * span), terms, slots, position);
        }
      }
    }

    softmax(scores, totals, seen);
    mixRows(vectors, scores, rows, seen, heads, width, batch);
    for (let i = 0; i < count; i++) {
      for (let head = 0; head < heads; head++) {
        const share: f32 = 1 / get(totals, head * batch + i);
        const mixed = item(output, (token + i) * inner + head * width);
        const sums = item(vectors, head * padded * batch + i);
        for (let d = 0; d < width; d++) set(mixed, d, share * get(sums, d * batch));
      }
    }
  }
  free(tableRows);
  free(positions);
  free(rows);
  free(totals);
  free(vectors);
  free(terms);
  free(scores);
}
