/** Pearson's χ², as Belkhir (2023) uses it on two variants' labels. */
import cephes from 'cephes';
import { sum } from '../../../common/arrays';
import { messageOf } from '../../../common/errors';

await cephes.compiled;

/** Below this expected count, the chi-squared distribution is a poor guide. */
const LEAST_EXPECTED = 5;

/** For each label, its count in each of two samples. */
export type Contingency = Record<string, [number, number]>;

export interface ChiSquared {
  statistic: number;
  degrees: number;
  p: number;
  /** The labels that were counted as one. */
  pooled: string[];
}

function chanceOf(statistic: number, degrees: number): number {
  try {
    return cephes.chdtrc(degrees, statistic);
  } catch (error) {
    if (messageOf(error).includes('underflow')) return 0;
    throw error;
  }
}

/** Pearson's test of independence. Gives null if pooling leaves only one label. */
export function chiSquared(table: Contingency): ChiSquared | null {
  const rarestFirst = Object.entries(table)
    .filter(([, counts]) => sum(counts) > 0)
    .sort(([, a], [, b]) => sum(a) - sum(b));
  const merged = (rows: typeof rarestFirst): [number, number] => [
    sum(rows.map(([, [first]]) => first)),
    sum(rows.map(([, [, second]]) => second)),
  ];
  const totals = merged(rarestFirst);
  const isRare = (counts: number[]): boolean =>
    (sum(counts) * Math.min(...totals)) / sum(totals) < LEAST_EXPECTED;

  let pool = rarestFirst.filter(([, counts]) => isRare(counts));
  // A pool that is itself too rare takes in the next rarest label.
  if (pool.length > 0 && isRare(merged(pool))) pool = rarestFirst.slice(0, pool.length + 1);
  const rows = rarestFirst.slice(pool.length).map(([, counts]) => counts);
  if (pool.length > 0) rows.push(merged(pool));
  if (rows.length < 2) return null;

  const terms = rows.flatMap((counts) =>
    ([0, 1] as const).map((sample) => {
      const expected = (sum(counts) * totals[sample]) / sum(totals);
      return (counts[sample] - expected) ** 2 / expected;
    }),
  );
  const [statistic, degrees] = [sum(terms), rows.length - 1];
  const p = chanceOf(statistic, degrees);
  return { statistic, degrees, p, pooled: pool.map(([label]) => label) };
}
