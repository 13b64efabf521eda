/** Finds the column that is asked for, or the one that holds the text. */
import { sum } from '../../common/arrays';
import { InputError } from '../../common/errors';

const TEXT_NAME =
  /^(?:texts?|messages?|comments?|content|body|utterance|sentence|review|feedback|responses?|answer|tweet|post|notes?|entry)$/i;

export const isTextName = (name: string): boolean => TEXT_NAME.test(name.trim());
export const isNamed = (name: string, wanted: string): boolean =>
  name.trim().toLowerCase() === wanted.trim().toLowerCase();
export const wordsIn = (text = ''): number => text.match(/\p{L}{2,}(?=[\s.,!?]|$)/gu)?.length ?? 0;

/** `wanted` is a name, or a number from 1. */
export function columnNamed(names: string[], wanted: string): number {
  const exact = names.indexOf(wanted);
  const index = exact >= 0 ? exact : names.findIndex((name) => isNamed(name, wanted));
  if (index >= 0) return index;
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= names.length) return Number(wanted) - 1;
  throw new InputError(`There is no column "${wanted}". The columns are: ${names.join(', ')}.`);
}

/** The wordiest, where one with a name such as "text" counts four times. */
export function textColumn(names: string[], sample: string[][]): number {
  const scores = names.map((name, index) => {
    const words = sum(sample.map((cells) => wordsIn(cells[index])));
    return isTextName(name) ? 4 * words + 0.5 : words;
  });
  const best = Math.max(...scores);
  if (best > 0 || names.length === 1) return scores.indexOf(best);
  throw new InputError(
    `No column seems to hold text. Name one with --column: ${names.join(', ')}.`,
  );
}
