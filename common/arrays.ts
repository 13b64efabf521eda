/** Small helpers for numbers on the host. */

export function range(length: number, start = 0): number[] {
  return Array.from({ length }, (_, i) => start + i);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The item at an index that must exist. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}.`);
  return item;
}

export function logSumExp(logits: Float32Array): number {
  let [largest, total] = [-Infinity, 0];
  for (const logit of logits) if (logit > largest) largest = logit;
  for (const logit of logits) total += Math.exp(logit - largest);
  return largest + Math.log(total);
}

export function softmax(logits: Float32Array): number[] {
  const normaliser = logSumExp(logits);
  return Array.from(logits, (logit) => Math.exp(logit - normaliser));
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));
export const sigmoids = (logits: Float32Array): number[] => Array.from(logits, sigmoid);

export function meanRow(matrix: Float32Array, rows: number): Float32Array {
  const columns = matrix.length / rows;
  return Float32Array.from(
    range(columns),
    (column) => sum(range(rows).map((row) => at(matrix, row * columns + column))) / rows,
  );
}
