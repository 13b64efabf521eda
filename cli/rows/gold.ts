/** Scores the reader against a user's own labels, in whichever of Attune's label sets has most of them. */
import { sum } from '../../common/arrays';
import {
  EMOTIONS,
  FEELINGS,
  GROUP_NAMES,
  groupOf,
  likeliest,
  ranked,
  RISKS,
  type Emotion,
} from '../../common/labels';
import type { OwnLabels } from '../../models/weights/manifest';
import type { Classified } from '../../workers/dialogue/classify';
import { macroScores } from '../evaluate/metrics';
import { percent } from '../evaluate/report';
import { OwnGold } from './own-gold';

/** More than this many different labels is a column of something else. */
const MAX_LABELS = 200;

/** GoEmotions' own grouping. The rest count as neutral. */
// prettier-ignore
const SENTIMENTS: Record<string, Emotion[]> = {
  positive: ['admiration', 'amusement', 'approval', 'caring', 'desire', 'excitement', 'gratitude', 'joy', 'love', 'optimism', 'pride', 'relief'],
  negative: ['anger', 'annoyance', 'disappointment', 'disapproval', 'disgust', 'embarrassment', 'fear', 'grief', 'nervousness', 'remorse', 'sadness'],
};

interface Scheme {
  labels: readonly string[];
  given(reading: Classified): string;
}

const emotionOf = ({ emotions }: Classified): Emotion => likeliest(EMOTIONS, emotions);

const GROUP_SCHEME: Scheme = {
  labels: Object.values(GROUP_NAMES).map((name) => name.toLowerCase()),
  given: ({ group }) => GROUP_NAMES[group].toLowerCase(),
};

/** On a tie the earlier one is taken. */
const SCHEMES: Record<string, Scheme> = {
  feelings: { labels: FEELINGS, given: ({ feelings }) => ranked(feelings)[0] },
  emotions: { labels: EMOTIONS, given: emotionOf },
  groups: GROUP_SCHEME,
  sentiments: {
    labels: [...Object.keys(SENTIMENTS), 'neutral'],
    given: (reading) =>
      Object.keys(SENTIMENTS).find((name) => SENTIMENTS[name]?.includes(emotionOf(reading))) ??
      'neutral',
  },
  risks: { labels: RISKS, given: ({ risk }) => risk },
};

type Counts = Map<string, number>;

export class Gold {
  /** For each of the user's labels and each scheme, how often each of its labels was given. */
  private readonly seen = new Map<string, Record<string, Counts>>();
  private beyondLimit = 0;
  /** Whether the readings are the paper's classifier's, whose groups then win a tie. */
  private isByGroup = false;
  private readonly own: OwnGold | undefined;

  constructor(own?: OwnLabels) {
    this.own = own && new OwnGold(own);
  }

  add(gold: string, reading: Classified): void {
    this.own?.add(gold, reading);
    const named = gold.trim().toLowerCase();
    // The paper's classifier knows only groups, so a feeling stands for its group.
    this.isByGroup = reading.groups !== undefined;
    const feeling = this.isByGroup && FEELINGS.find((each) => each === named);
    const label = feeling ? GROUP_NAMES[groupOf(feeling)].toLowerCase() : named;
    if (label === '') return;
    if (!this.seen.has(label) && this.seen.size === MAX_LABELS) {
      this.beyondLimit++;
      return;
    }
    const bySchemes = this.seen.get(label) ?? {};
    this.seen.set(label, bySchemes);
    for (const [name, scheme] of Object.entries(SCHEMES)) {
      const [counts, given] = [
        (bySchemes[name] ??= new Map<string, number>()),
        scheme.given(reading),
      ];
      counts.set(given, (counts.get(given) ?? 0) + 1);
    }
  }

  report(): string {
    const countsOf = (label: string, scheme: string): [string, number][] =>
      [...(this.seen.get(label)?.[scheme] ?? [])].sort(([, a], [, b]) => b - a);
    const rowsOf = (label: string): number =>
      sum(countsOf(label, 'feelings').map(([, count]) => count));
    const schemes = this.isByGroup ? { groups: GROUP_SCHEME, ...SCHEMES } : SCHEMES;
    const [name, { labels }] = Object.entries<Scheme>(schemes).reduce((best, next) =>
      sum(next[1].labels.map(rowsOf)) > sum(best[1].labels.map(rowsOf)) ? next : best,
    );
    const pairs = labels.flatMap((truth) =>
      countsOf(truth, name).map(([given, count]): [string, string, number] => [
        given,
        truth,
        count,
      ]),
    );
    const scored = sum(labels.map(rowsOf));
    if (this.own?.isUsed && this.own.scored >= scored) return this.own.report();
    const right = sum(pairs.map(([given, truth, count]) => (given === truth ? count : 0)));
    const lines = [...this.seen.keys()]
      .sort((a, b) => rowsOf(b) - rowsOf(a))
      .map((label) => {
        const most = countsOf(label, name)
          .slice(0, 3)
          .map(([given, count]) => `${given} ${count}`);
        return `  ${label} (${rowsOf(label)}${labels.includes(label) ? '' : ', not scored'}): ${most.join(', ')}`;
      });
    return [
      scored > 0
        ? `Against your labels, as ${name}: accuracy ${percent(right / scored)} and macro-F1 ${macroScores(pairs).f1.toFixed(3)}, on ${scored} rows.`
        : `None of your labels is among Attune's ${Object.keys(SCHEMES).join(', ')}, so there is no score.`,
      'What each label was most often read as:',
      ...lines,
      ...(this.beyondLimit > 0
        ? [
            `${this.beyondLimit} rows had a label past the first ${MAX_LABELS}, and are not counted.`,
          ]
        : []),
    ].join('\n');
  }
}
