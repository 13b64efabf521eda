/** Matches a message's words against the patterns in the companion's data. */
import { anyOf, plain } from '../common/words';
import { named, SCRIPT } from './script';

/** No pattern is meant for a whole message that is longer than this. */
const MOST_CHARACTERS = 400;
/** A message of more words is the person talking, and not only answering. */
export const SHORT_WORDS = 8;

/** Lower case, with single spaces and no punctuation. */
export const wordsOf = (text: string): string =>
  plain(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The parts of a message between its commas and stops. */
export const clausesOf = (text: string): string[] => text.split(/[,.;!?\n]+/).filter(wordsOf);

export const countWords = (text: string): number => wordsOf(text).split(' ').length;

/** Whether the whole message is one of the patterns, with any of the `around` words on either side. */
export function isOneOf(text: string, patterns: string[], around = SCRIPT.fillers): boolean {
  const words = wordsOf(text);
  if (patterns.length === 0 || words.length > MOST_CHARACTERS) return false;
  return new RegExp(`^(?:(?:${around}) )*(?:${patterns.join('|')})(?: (?:${around}))*$`).test(
    words,
  );
}

export const hasOneOf = (text: string, patterns: string[]): boolean =>
  patterns.length > 0 && anyOf(...patterns).test(wordsOf(text));

/** Whether a message is the named answer. A part of it counts only up to `mostWords`. */
export function means(text: string, answer: string, mostWords = SHORT_WORDS): boolean {
  const { tap, is = [], has = [] } = named(SCRIPT.answers, answer);
  return (
    isOneOf(text, tap ? [wordsOf(tap), ...is] : is) ||
    (countWords(text) <= mostWords && hasOneOf(text, has))
  );
}
