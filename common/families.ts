/**
 * The words in which people name a feeling, and their families. The reader's groups are the paper's,
 * and put waiting with confidence and nostalgia with grief, so the screens use these.
 */
import type { Feeling } from './labels';

/** Words that the reader lacks, each with the nearest feeling that a writer can be told of. */
const EVERYDAY = {
  low: 'sad',
  bad: 'sad',
  awful: 'devastated',
  stressed: 'anxious',
  overwhelmed: 'anxious',
  tired: 'neutral',
  numb: 'sad',
  okay: 'neutral',
  meh: 'neutral',
  confused: 'neutral',
  calm: 'content',
  relieved: 'content',
  good: 'content',
  happy: 'joyful',
  great: 'joyful',
} as const satisfies Record<string, Feeling>;

export type Word = Feeling | keyof typeof EVERYDAY;

/** From hard to good. Every chart and legend keeps this order. */
// prettier-ignore
export const FAMILY_WORDS = {
  Low: ['low', 'sad', 'lonely', 'disappointed', 'bad', 'awful', 'devastated'],
  Worried: ['stressed', 'anxious', 'apprehensive', 'afraid', 'overwhelmed', 'terrified'],
  Uneasy: ['embarrassed', 'guilty', 'ashamed', 'disgusted'],
  Frustrated: ['annoyed', 'jealous', 'angry', 'furious'],
  Drained: ['tired', 'numb'],
  'In between': ['okay', 'meh', 'neutral', 'confused', 'surprised', 'anticipating', 'nostalgic', 'sentimental'],
  Calm: ['calm', 'relieved', 'content', 'trusting', 'caring'],
  Hopeful: ['hopeful', 'prepared', 'confident', 'faithful'],
  Happy: ['good', 'happy', 'grateful', 'proud', 'impressed', 'excited', 'joyful', 'great'],
} as const satisfies Record<string, Word[]>;

export type Family = keyof typeof FAMILY_WORDS;

export const FAMILIES = Object.keys(FAMILY_WORDS) as Family[];
export const WORDS: readonly Word[] = Object.values(FAMILY_WORDS).flat();

const FAMILY_OF = Object.fromEntries(
  FAMILIES.flatMap((family) => FAMILY_WORDS[family].map((word) => [word, family])),
) as Record<Word, Family>;

export const familyOf = (word: Word): Family => FAMILY_OF[word];

export const nearestFeeling = (word: Word): Feeling =>
  word in EVERYDAY ? EVERYDAY[word as keyof typeof EVERYDAY] : (word as Feeling);

// prettier-ignore
const STRONG: Word[] = ['awful', 'devastated', 'overwhelmed', 'terrified', 'furious', 'joyful', 'great'];

/** From -2 for the hardest to 2 for the best. */
export function levelOf(word: Word): number {
  const side = Math.sign(FAMILIES.indexOf(familyOf(word)) - FAMILIES.indexOf('In between'));
  return STRONG.includes(word) ? 2 * side : side;
}
