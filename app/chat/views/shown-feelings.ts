/** Whether a guess at a feeling is worth showing. */
import { groupOf, GROUPS, mainFeelings, type Feeling, type Feelings } from '../../../common/labels';

/** The likeliest one or two feelings, if their families are likelier than all the rest together. */
export function shownFeelings(feelings: Feelings): Feeling[] {
  const main = mainFeelings(feelings);
  const members = main.flatMap((feeling) => [...GROUPS[groupOf(feeling)]]);
  const chance = members.reduce((sum, feeling) => sum + feelings[feeling], 0);
  return main[0] !== 'neutral' && chance > 0.5 ? main : [];
}
