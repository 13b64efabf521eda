/** The measures. Training takes the same ones in `metrics.py`. */
import { range, sum } from '../../models/arrays';
import { byLabel, EMOTIONS, type Emotion, type Emotions } from '../../models/labels';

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

/** Half the 95% interval of a sum of independent terms, by the normal approximation. */
export function marginOfSum(terms: number[]): number {
  const centre = mean(terms);
  const variance = sum(terms.map((term) => (term - centre) ** 2)) / Math.max(1, terms.length - 1);
  return 1.96 * Math.sqrt(terms.length * variance);
}
