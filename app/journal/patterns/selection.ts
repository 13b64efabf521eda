/**
 * Which of many sets of days differ from the rest by more than chance. A month has only four Sundays,
 * so each set is weighed once the stronger ones are accounted for, by forward regression. The bar is
 * set by running the same search on shuffled days, which allows for every set that was tried.
 */
import { at, range, sum } from '../../../common/arrays';
import { seededRandom } from '../../../common/random';

const MOST_STEPS = 6;
const SHUFFLES = 400;
/** The share of shuffled journals that pass the bar for showing anything, and that for showing one more. */
const CHANCE = { any: 0.01, another: 0.05 };
/** Moods are not told apart more finely than this, so no fit counts as more exact. */
const LEAST_VARIANCE = 0.2 ** 2;

export interface Step {
  /** Its place among the sets. */
  index: number;
  /** The t statistic, given the steps before. It is negative for worse days. */
  t: number;
}

/** The covariances of the sets' indicators, times the number of days. */
function gramOf(sets: number[][], days: number): number[][] {
  return sets.map((set) => {
    const members = new Set(set);
    return sets.map(
      (other) =>
        other.filter((day) => members.has(day)).length - (set.length * other.length) / days,
    );
  });
}

/** Forward selection, as a Cholesky factorisation that pivots on the best fit. `levels` sum to 0. */
function forward(sets: number[][], gram: number[][], levels: number[]): Step[] {
  let covariances = sets.map((set) => set.reduce((total, day) => total + at(levels, day), 0));
  let variances = gram.map((row, index) => at(row, index));
  let unexplained = sum(levels.map((level) => level ** 2));
  const factors: number[][] = [];
  const steps: Step[] = [];
  while (steps.length < MOST_STEPS) {
    // A set that the chosen ones all but cover has nothing left to tell.
    const gains = variances.map((left, i) => (left < 1 ? 0 : at(covariances, i) ** 2 / left));
    const gain = Math.max(0, ...gains);
    if (gain === 0) break;
    const index = gains.indexOf(gain);
    const spread = Math.sqrt(at(variances, index));
    const effect = at(covariances, index) / spread;
    unexplained -= gain;
    const noise = Math.max(LEAST_VARIANCE, unexplained / (levels.length - steps.length - 2));
    steps.push({ index, t: effect / Math.sqrt(noise) });

    const factor = at(gram, index).map(
      (whole, i) => factors.reduce((left, f) => left - at(f, i) * at(f, index), whole) / spread,
    );
    factors.push(factor);
    covariances = covariances.map((value, i) => value - at(factor, i) * effect);
    variances = variances.map((value, i) => value - at(factor, i) ** 2);
  }
  return steps;
}

export function shuffled<Item>(items: Item[], random: () => number): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [at(result, other), at(result, last)];
  }
  return result;
}

/** Each set lists places in `levels`. The same journal always gives the same answer. */
export function standingOut(sets: number[][], levels: number[]): Step[] {
  const mean = sum(levels) / levels.length;
  const [centred, gram] = [levels.map((level) => level - mean), gramOf(sets, levels.length)];
  const random = seededRandom(1);
  const byChance = range(SHUFFLES)
    .map(() => forward(sets, gram, shuffled(centred, random)))
    .map((steps) => Math.max(0, ...steps.map(({ t }) => Math.abs(t))))
    .sort((a, b) => b - a);
  const steps = forward(sets, gram, centred);
  // The earlier steps explain more than the last that passes, and were only hidden by what was left.
  const passing = (chance: number): number =>
    steps.findLastIndex(({ t }) => Math.abs(t) > at(byChance, chance * SHUFFLES - 1)) + 1;
  return passing(CHANCE.any) > 0 ? steps.slice(0, passing(CHANCE.another)) : [];
}
