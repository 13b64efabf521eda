/** What a message asks the companion for: word for word, or as the reader hears it. */
import type { Message } from '../common/conversation';
import { hasOneOf, isOneOf, wordsOf } from './patterns';
import { REQUESTS, SCRIPT, type Step } from './script';

export type Probabilities = Record<string, number>;

const ENTRIES = Object.entries(REQUESTS);

/** The request whose button has just these words. */
export function tappedIn(text: string): string | undefined {
  const words = wordsOf(text);
  return ENTRIES.find(([, { start }]) => start && wordsOf(start) === words)?.[0];
}

/** The request that is made in words that the data lists. It needs no reader. */
export function spelledOutIn(text: string, ownName = 'Attune'): string | undefined {
  const words = wordsOf(text);
  const renamed = ` ${words} `.replaceAll(` ${wordsOf(ownName)} `, ' attune ').trim();
  const forms = [...new Set([words, renamed])];
  return ENTRIES.find(([, { start, also = [], patterns = [] }]) =>
    forms.some((each) => isOneOf(each, [...[start ?? [], also].flat().map(wordsOf), ...patterns])),
  )?.[0];
}

/** The exercise that a word such as "breathing" chooses, among those just suggested. */
export function pickedIn(text: string, { activity, choices = [] }: Message): string | undefined {
  if (!activity) return undefined;
  return ENTRIES.find(
    ([, { start = '', title = '', picks = [] }]) =>
      choices.includes(start) &&
      isOneOf(text, [wordsOf(title), ...picks], `${SCRIPT.fillers}|${SCRIPT.picking}`),
  )?.[0];
}

/** The requests that the reader hears, the likeliest first. */
export function heardIn(probabilities: Probabilities, from = SCRIPT.certainty.request): string[] {
  // "Calm me down with some breathing" is also a request for calm, and the exercise is the answer.
  const rank = (name: string): number => (probabilities[name] ?? 0) - Number(name === 'calm');
  return Object.keys(REQUESTS)
    .filter((name) => (probabilities[name] ?? 0) >= from)
    .sort((a, b) => rank(b) - rank(a));
}

/**
 * A request made in the middle of an exercise. An answer such as "how to tell my boss" sounds like
 * one to the reader, so it must also be put as one.
 */
export function interruptionIn(
  text: string,
  probabilities: Probabilities,
  exercise: string,
  { isVerbatim }: Step,
): string | undefined {
  const isPut = hasOneOf(text, isVerbatim ? SCRIPT.askingInstead : SCRIPT.asking);
  const heard = isPut ? heardIn(probabilities, SCRIPT.certainty.inside)[0] : undefined;
  const asked = tappedIn(text) ?? (isVerbatim ? undefined : spelledOutIn(text));
  // Whoever says "help me" in an exercise is being helped already.
  return asked ?? ([exercise, 'calm', 'help-think'].includes(heard ?? '') ? undefined : heard);
}
