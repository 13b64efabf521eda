/** The shipped weights, put together as the peers run them fastest. */
import { at, range, sum } from '../../common/arrays';
import type { QuantisedMatrix } from '../../models/ops/ops';
import type { Weights } from '../../models/weights/load';
import type { ListenerConfig } from '../../models/weights/manifest';

export function joined<Values extends Int8Array | Float32Array>(
  type: new (length: number) => Values,
  parts: Values[],
): Values {
  const whole = new type(sum(parts.map(({ length }) => length)));
  parts.reduce((filled, part) => (whole.set(part, filled), filled + part.length), 0);
  return whole;
}

/** Matrices that take the same input, as one: a peer then quantises that input only once. */
export function stacked(matrices: QuantisedMatrix[]): QuantisedMatrix {
  const [values, scales] = [matrices.map((m) => m.values), matrices.map((m) => m.scales)];
  return {
    rows: sum(matrices.map(({ rows }) => rows)),
    columns: at(matrices, 0).columns,
    values: joined(Int8Array, values),
    scales: joined(Float32Array, scales),
  };
}

/** Some rows of a table of biases [rows, H], as [H, those rows]. */
export function byHead(table: Float32Array, heads: number, rows: number[]): Float32Array {
  return Float32Array.from(
    range(heads).flatMap((head) => rows.map((row) => at(table, row * heads + head))),
  );
}

/** A signed distance's row in the tables. One beyond either end takes the end's. */
export function placeOf(distance: number, { maxDistance }: ListenerConfig): number {
  return maxDistance + Math.max(-maxDistance, Math.min(distance, maxDistance));
}

/** Some rows of W_r R, as [H, those rows, D]. */
export function distanceTable(
  { heads, headWidth, maxDistance, sinusoidWidth }: ListenerConfig,
  weights: Weights,
  attention: string,
  places: number[],
): Float32Array {
  const [inner, distances] = [heads * headWidth, places.length];
  const { values, scales } = weights.matrix(`${attention}.position`, inner, sinusoidWidth);
  const rates = range(sinusoidWidth / 2).map((i) => 10_000 ** ((-2 * i) / sinusoidWidth));
  const table = new Float32Array(distances * inner);
  for (const [index, place] of places.entries()) {
    const angles = rates.map((rate) => (place - maxDistance) * rate);
    const sinusoid = [...angles.map(Math.sin), ...angles.map(Math.cos)];
    for (let row = 0; row < inner; row++) {
      let total = 0;
      for (let i = 0; i < sinusoidWidth; i++)
        total += values[row * sinusoidWidth + i]! * sinusoid[i]!;
      const head = Math.floor(row / headWidth);
      table[(head * distances + index) * headWidth + (row % headWidth)] = total * scales[row]!;
    }
  }
  return table;
}
