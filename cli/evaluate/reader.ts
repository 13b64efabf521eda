/** Measures the reader. */
import { groupOf, likeliestGroup, ranked } from '../../common/labels';
import type { Reader } from '../../models/reader/reader';
import type { Comment, Conversation } from './data';
import { bestThresholds, macroF1, mean, type Scored } from './metrics';
import { mapWithProgress } from '../progress';

export interface ReaderSets {
  dev: Comment[];
  test: Comment[];
  conversations: Conversation[];
  neutral: string[];
}

export interface ReaderFigures {
  macroF1: number;
  /** On ED's first messages, choosing among ED's own labels as the published models do. */
  labelAccuracy: number;
  groupAccuracy: number;
  /** ED's first messages that the product would show as neutral. */
  missedAsNeutral: number;
  neutralAccuracy: number;
}

export async function measureReader(
  reader: Pick<Reader, 'read'>,
  sets: ReaderSets,
): Promise<ReaderFigures> {
  const score = async ({ text, emotions }: Comment): Promise<Scored> => ({
    probabilities: (await reader.read(text)).emotions,
    truth: emotions,
  });
  const thresholds = bestThresholds(await mapWithProgress('GoEmotions dev', sets.dev, score));
  const test = await mapWithProgress('GoEmotions test', sets.test, score);

  const firsts = await mapWithProgress('ED first messages', sets.conversations, async (row) => {
    const { feelings } = await reader.read(row.utterances[0]);
    const amongEd = { ...feelings, neutral: 0 };
    return {
      label: ranked(amongEd)[0] === row.emotion,
      group: likeliestGroup(amongEd) === groupOf(row.emotion),
      neutral: likeliestGroup(feelings) === 'neutral',
    };
  });
  const neutral = await mapWithProgress('Neutral messages', sets.neutral, async (text) =>
    likeliestGroup((await reader.read(text)).feelings),
  );

  return {
    macroF1: macroF1(test, thresholds),
    labelAccuracy: mean(firsts.map((first) => first.label)),
    groupAccuracy: mean(firsts.map((first) => first.group)),
    missedAsNeutral: mean(firsts.map((first) => first.neutral)),
    neutralAccuracy: mean(neutral.map((group) => group === 'neutral')),
  };
}
