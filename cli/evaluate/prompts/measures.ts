/** The thesis's measures of each variant's replies, against prompt A's and against people's. */
import { sum } from '../../../common/arrays';
import { byLabel, EMOTIONS, likeliest, type Emotion, type Emotions } from '../../../common/labels';
import { macroScores, mean, shareOf, type Scores, type Share } from '../metrics';
import { chiSquared, type ChiSquared } from './statistics';

export const VARIANTS = {
  a: 'A, plain',
  b: 'B, emotion-infused',
  bWithoutOpening: 'B, less its opening',
  c: 'C, emotion-adapting',
  attune: "Attune's prompt",
  listener: 'The local listener',
  human: 'People',
};
export type Variant = keyof typeof VARIANTS;
export const VARIANT_NAMES = Object.keys(VARIANTS) as Variant[];

export interface ReadReply {
  text: string;
  emotions: Emotions;
  /** Its negative log-likelihood under the scoring model, and the words that this covers. */
  nats: number;
  words: number;
}

/** One conversation's hidden turn, as each variant wrote it. */
export interface Trial {
  message: string;
  /** The emotion in the person's last message. */
  emotion: Emotion;
  replies: Record<Variant, ReadReply>;
}

/** For each emotion, this variant's figure less prompt A's. */
export interface Change {
  /** In the mean probability. */
  intensity: Emotions;
  /** In the share of replies that have it as their label. */
  frequency: Emotions;
}

export interface Measures extends Scores {
  counts: Emotions;
  sameAsA: Share;
  change: Change;
  /** The same change, among the conversations that end on each emotion of the person's. */
  heatMap: Partial<Record<Emotion, Change & { conversations: number }>>;
  chiSquared: ChiSquared | null;
  accuracy: Share;
  perplexity: number;
}

export const labelOf = ({ emotions }: ReadReply): Emotion => likeliest(EMOTIONS, emotions);

function countsOf(trials: Trial[], variant: Variant): Emotions {
  const labels = trials.map(({ replies }) => labelOf(replies[variant]));
  return byLabel(EMOTIONS, (emotion) => labels.filter((label) => label === emotion).length);
}

function changeFromA(trials: Trial[], variant: Variant): Change {
  const [own, plain] = [countsOf(trials, variant), countsOf(trials, 'a')];
  return {
    intensity: byLabel(EMOTIONS, (emotion) =>
      mean(
        trials.map(
          ({ replies }) => replies[variant].emotions[emotion] - replies.a.emotions[emotion],
        ),
      ),
    ),
    frequency: byLabel(EMOTIONS, (emotion) => (own[emotion] - plain[emotion]) / trials.length),
  };
}

function heatMap(trials: Trial[], variant: Variant): Measures['heatMap'] {
  const map: Measures['heatMap'] = {};
  for (const emotion of EMOTIONS) {
    const among = trials.filter((trial) => trial.emotion === emotion);
    if (among.length > 0)
      map[emotion] = { conversations: among.length, ...changeFromA(among, variant) };
  }
  return map;
}

export function measure(trials: Trial[], variant: Variant): Measures {
  const beside = (other: Variant): [Emotion, Emotion][] =>
    trials.map(({ replies }) => [labelOf(replies[variant]), labelOf(replies[other])]);
  const agreement = (other: Variant): Share => shareOf(beside(other).map(([a, b]) => a === b));
  const [counts, plain] = [countsOf(trials, variant), countsOf(trials, 'a')];
  const own = trials.map(({ replies }) => replies[variant]);
  return {
    counts,
    sameAsA: agreement('a'),
    change: changeFromA(trials, variant),
    heatMap: heatMap(trials, variant),
    chiSquared: chiSquared(Object.fromEntries(EMOTIONS.map((e) => [e, [plain[e], counts[e]]]))),
    accuracy: agreement('human'),
    ...macroScores(beside('human')),
    perplexity: Math.exp(sum(own.map(({ nats }) => nats)) / sum(own.map(({ words }) => words))),
  };
}
