/** Takes measures in turn, so that a slow spell of the machine falls on all alike. */
import { at, range } from '../common/arrays';
import { byLabel } from '../common/labels';
import { spreadOf, type Spread } from '../workers/diagnostics/speed/spread';

/** Each round begins with the next measure. A first round warms up, and is not counted. */
export async function interleave<Name extends string>(
  runs: number,
  names: readonly Name[],
  measure: (name: Name) => Promise<number>,
): Promise<Record<Name, Spread>> {
  const samples = byLabel(names, (): number[] => []);
  for (const round of range(runs + 1)) {
    for (const place of range(names.length, round)) {
      const name = at(names, place % names.length);
      samples[name].push(await measure(name));
    }
  }
  return byLabel(names, (name) => spreadOf(samples[name].slice(1)));
}
