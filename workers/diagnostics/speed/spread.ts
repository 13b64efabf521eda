/** Timing, and what is reported of repeated timings. */
import { at } from '../../../common/arrays';

export interface Spread {
  median: number;
  /** The quartiles: half of the runs lie between them. */
  low: number;
  high: number;
  runs: number;
}

export function spreadOf(samples: readonly number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    const [below, above] = [at(sorted, Math.floor(place)), at(sorted, Math.ceil(place))];
    return below + (above - below) * (place % 1);
  };
  return { median: quantile(0.5), low: quantile(0.25), high: quantile(0.75), runs: sorted.length };
}

/** The milliseconds that a task takes. */
export async function timed(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}
