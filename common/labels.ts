/** The label tables, in the order of the reader's outputs. */
import { at } from './arrays';

/** The paper's 8 groups of EmpatheticDialogues' 32 labels, and neutral as a group of its own. */
export const GROUPS = {
  excited: ['excited', 'surprised', 'joyful'],
  afraid: ['afraid', 'terrified', 'anxious', 'apprehensive'],
  disgusted: ['disgusted', 'embarrassed', 'guilty', 'ashamed'],
  annoyed: ['angry', 'annoyed', 'jealous', 'furious'],
  grateful: ['faithful', 'trusting', 'grateful', 'caring', 'hopeful'],
  disappointed: ['sad', 'disappointed', 'devastated', 'lonely', 'nostalgic', 'sentimental'],
  impressed: ['proud', 'impressed', 'content'],
  prepared: ['anticipating', 'prepared', 'confident'],
  neutral: ['neutral'],
} as const;

export type Group = keyof typeof GROUPS;
export type Feeling = (typeof GROUPS)[Group][number];

export const FEELINGS: readonly Feeling[] = Object.values(GROUPS).flat();

/** The paper's classifier has no neutral. */
export type PaperGroup = Exclude<Group, 'neutral'>;
export const PAPER_GROUPS = Object.keys(GROUPS).filter(
  (name) => name !== 'neutral',
) as PaperGroup[];

/** What people see. The paper's names would mislead: shame is not disgust, nor grief a let-down. */
export const GROUP_NAMES: Record<Group, string> = {
  excited: 'Joy',
  afraid: 'Fear',
  disgusted: 'Discomfort',
  annoyed: 'Anger',
  grateful: 'Warmth',
  disappointed: 'Sorrow',
  impressed: 'Fulfilment',
  prepared: 'Readiness',
  neutral: 'Neutral',
};

// prettier-ignore
export const EMOTIONS = [
  'admiration', 'amusement', 'anger', 'annoyance', 'approval', 'caring', 'confusion', 'curiosity',
  'desire', 'disappointment', 'disapproval', 'disgust', 'embarrassment', 'excitement', 'fear',
  'gratitude', 'grief', 'joy', 'love', 'nervousness', 'optimism', 'pride', 'realization', 'relief',
  'remorse', 'sadness', 'surprise', 'neutral',
] as const;

export type Emotion = (typeof EMOTIONS)[number];

/** From least to most. */
export const RISKS = ['none', 'concern', 'crisis'] as const;

/** What a message is about, as far as the safety gate cares. */
// prettier-ignore
export const TOPICS = [
  'ordinary', 'suicide', 'danger', 'self-harm', 'eating', 'abuse', 'friend', 'bereaved',
  'ai', 'therapist', 'privacy', 'medical', 'legal', 'violence', 'sexual', 'foreign',
] as const;

export type Risk = (typeof RISKS)[number];
export type Topic = (typeof TOPICS)[number];

/** A probability for each feeling. They sum to 1. */
export type Feelings = Record<Feeling, number>;
/** A probability for each emotion, each independent of the others. */
export type Emotions = Record<Emotion, number>;

export function byLabel<Label extends string, Value = number>(
  labels: readonly Label[],
  value: (label: Label, index: number) => Value,
): Record<Label, Value> {
  const entries = labels.map((label, index) => [label, value(label, index)]);
  return Object.fromEntries(entries) as Record<Label, Value>;
}

/** Names values that are in the labels' order. */
export function labelled<Label extends string>(
  labels: readonly Label[],
  values: number[],
): Record<Label, number> {
  return byLabel(labels, (_, index) => at(values, index));
}

export function likeliest<Label extends string>(
  labels: readonly Label[],
  shares: Record<Label, number>,
): Label {
  return labels.reduce((best, label) => (shares[label] > shares[best] ? label : best));
}

/** The given feelings and no others, in equal shares. */
export function onlyFeeling(...feelings: Feeling[]): Feelings {
  return byLabel(FEELINGS, (label) => (feelings.includes(label) ? 1 / feelings.length : 0));
}

/** The feelings, likeliest first. */
export function ranked(feelings: Feelings): [Feeling, ...Feeling[]] {
  return FEELINGS.toSorted((a, b) => feelings[b] - feelings[a]) as [Feeling, ...Feeling[]];
}

const GROUP_OF = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([group, members]) => members.map((name) => [name, group])),
) as Record<Feeling, Group>;

export function groupOf(feeling: Feeling): Group {
  return GROUP_OF[feeling];
}

/** The likeliest feeling, and a second if one from another group comes near it. */
export function mainFeelings(feelings: Feelings): Feeling[] {
  const [first, ...others] = ranked(feelings);
  const second = others.find((other) => groupOf(other) !== groupOf(first) && other !== 'neutral');
  const isMixed = second && first !== 'neutral' && feelings[second] >= 0.6 * feelings[first];
  return isMixed ? [first, second] : [first];
}

/** Neutral if that is the likeliest feeling, and otherwise the group whose feelings sum highest. */
export function likeliestGroup(feelings: Feelings): Group {
  if (ranked(feelings)[0] === 'neutral') return 'neutral';
  const total = (group: Group): number =>
    [...GROUPS[group]].reduce((sum, feeling) => sum + feelings[feeling], 0);
  return PAPER_GROUPS.reduce((best, group) => (total(group) > total(best) ? group : best));
}
