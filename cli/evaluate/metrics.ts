/** The measures. Training takes the same ones in `metrics.py`. */
import { range, sum } from '../../common/arrays';
import { byLabel, EMOTIONS, type Emotion, type Emotions } from '../../common/labels';

export interface Scored {
  probabilities: Emotions;
  truth: Emotion[];
}

const THRESHOLDS = range(19, 1).map((step) => step / 20);

export function mean(values: (number | boolean)[]): number {
  return sum(values.map(Number)) / values.length;
}

function f1(rows: Scored[], emotion: Emotion, threshold: number): number {
  const predicted = rows.filter((row) => row.probabilities[emotion] >= threshold);
  const has = (row: Scored): boolean => row.truth.includes(emotion);
  const both = predicted.filter(has).length;
  return (2 * both) / Math.max(1, predicted.length + rows.filter(has).length);
}

/** For each emotion, the lowest of the thresholds that give it the best F1. */
export function bestThresholds(rows: Scored[]): Emotions {
  return byLabel(EMOTIONS, (emotion) =>
    THRESHOLDS.reduce((best, next) =>
      f1(rows, emotion, next) > f1(rows, emotion, best) ? next : best,
    ),
  );
}

export function macroF1(rows: Scored[], thresholds: Emotions): number {
  return mean(EMOTIONS.map((emotion) => f1(rows, emotion, thresholds[emotion])));
}

/** Words as MoEL counts them: punctuation split off, "do n't" as two, and one for the end. */
export function countWords(text: string): number {
  return (text.match(/[A-Za-z0-9]+(?=n't\b)|n't\b|'?[A-Za-z0-9]+|\.{2,}|[!-~]/g)?.length ?? 0) + 1;
}

export interface Share {
  share: number;
  /** Wilson's 95% interval. */
  interval: [low: number, high: number];
  count: number;
}

export function shareOf(outcomes: (number | boolean)[]): Share {
  const [share, count] = [mean(outcomes), outcomes.length];
  const pull = 1.96 ** 2 / count;
  const centre = (share + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return { share, interval: [Math.max(0, centre - margin), Math.min(1, centre + margin)], count };
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

/** The share of all pairs of neighbouring words that are different. */
export function distinct2(texts: string[]): number {
  const pairs = texts
    .map(wordsOf)
    .flatMap((words) => words.slice(1).map((word, i) => `${words[i] ?? ''} ${word}`));
  return new Set(pairs).size / pairs.length;
}

/** Half the 95% interval of a sum of independent terms, by the normal approximation. */
export function marginOfSum(terms: number[]): number {
  const centre = mean(terms);
  const variance = sum(terms.map((term) => (term - centre) ** 2)) / Math.max(1, terms.length - 1);
  return 1.96 * Math.sqrt(terms.length * variance);
}

export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

/** Macro averages, over the labels that occur on either side. A pair counts once unless it says. */
export function macroScores(pairs: [given: string, truth: string, count?: number][]): Scores {
  const total = (test: (given: string, truth: string) => boolean): number =>
    sum(pairs.map(([given, truth, count = 1]) => (test(given, truth) ? count : 0)));
  const each = [...new Set(pairs.flatMap(([given, truth]) => [given, truth]))].map((label) => {
    const givens = total((given) => given === label);
    const truths = total((_, truth) => truth === label);
    const both = total((given, truth) => given === label && truth === label);
    return {
      precision: both / Math.max(1, givens),
      recall: both / Math.max(1, truths),
      f1: (2 * both) / (givens + truths),
    };
  });
  const average = (score: keyof Scores): number => mean(each.map((scores) => scores[score]));
  return { precision: average('precision'), recall: average('recall'), f1: average('f1') };
}
