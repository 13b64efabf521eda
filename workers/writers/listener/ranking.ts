/** Candidate replies, and how good each is likely to be. The weights were set on validation data. */
import { range, sum } from '../../../common/arrays';
import type { Written } from '../../../models/listener/listener';

/** For a reply that would do as well for any message (Li et al. 2016). More rewards parroting. */
const GENERIC_PENALTY = 0.1;
/** For its least likely token, which is where a reply tends to go wrong. */
const STUMBLE_PENALTY = 0.2;
/** For being cut short, without which few replies would ask anything. */
const SHORTENED_PENALTY = 0.1;
/** For each long word that it says twice. */
const ECHO_PENALTY = 0.08;
const FEWEST_TOKENS = 6;

export interface Candidate {
  text: string;
  /** The log-probability of each of its tokens. */
  scores: number[];
  /** What it is the whole or the start of. */
  from: Written;
  isShortened: boolean;
}

/** Each reply whole, and also without its last sentence, which is the likeliest to be amiss. */
export function candidatesFrom(
  written: Written[],
  decode: (tokens: number[]) => string,
): Candidate[] {
  const all = written.flatMap((from) => {
    const { tokens, scores, ended } = from;
    const whole = { text: decode(tokens), scores, from, isShortened: false };
    const start = range(tokens.length)
      .slice(FEWEST_TOKENS)
      .map((count) => ({
        text: decode(tokens.slice(0, count)),
        scores: scores.slice(0, count),
        from,
        isShortened: true,
      }))
      .findLast(({ text }) => /[.!]$/.test(text) && whole.text.startsWith(`${text} `));
    return [...(ended ? [whole] : []), ...(start ? [start] : [])];
  });
  return all.filter(({ text }, i) => all.findIndex((other) => other.text === text) === i);
}

/** Higher is better. `generic` has the log-probabilities of the same tokens after a blank message. */
export function rankingScore(
  { text, scores, isShortened = false }: Pick<Candidate, 'text' | 'scores'> & Partial<Candidate>,
  generic: number[] = [],
): number {
  const stems = (text.toLowerCase().match(/[a-z]{5,}/g) ?? []).map((word) => word.slice(0, 5));
  return (
    (sum(scores) - GENERIC_PENALTY * sum(generic.slice(0, scores.length))) / scores.length +
    STUMBLE_PENALTY * Math.min(...scores) -
    SHORTENED_PENALTY * Number(isShortened) -
    ECHO_PENALTY * (stems.length - new Set(stems).size)
  );
}
