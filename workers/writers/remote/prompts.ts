/**
 * Belkhir's (2023) prompts A, B and C, and Attune's own. What a person wrote is only ever a message
 * of its own: none of it goes into the instructions.
 */
import { mainFeelings, type Emotion, type Feeling, type Feelings } from '../../../common/labels';
import type { Said } from '../../memory/segment-memory';
import type { WriterInput } from '../writer';
import {
  BUDGET_CHARACTERS,
  type ChatMessage,
  type Remote,
  type Sent,
} from '../../../common/remote/endpoint';

const ADJECTIVES: Record<Emotion, string> = {
  admiration: 'admiring',
  amusement: 'amused',
  anger: 'angry',
  annoyance: 'annoyed',
  approval: 'approving',
  caring: 'caring',
  confusion: 'confused',
  curiosity: 'curious',
  desire: 'desirous',
  disappointment: 'disappointed',
  disapproval: 'disapproving',
  disgust: 'disgusted',
  embarrassment: 'embarrassed',
  excitement: 'excited',
  fear: 'afraid',
  gratitude: 'grateful',
  grief: 'grief-stricken',
  joy: 'joyful',
  love: 'loving',
  nervousness: 'nervous',
  optimism: 'optimistic',
  pride: 'proud',
  realization: 'enlightened',
  relief: 'relieved',
  remorse: 'remorseful',
  sadness: 'sad',
  surprise: 'surprised',
  neutral: 'neutral',
};

const PLEA = "Try to understand how I'm feeling.";

/** `docs/voice.md`, in brief. */
const VOICE = [
  'You are Attune, an AI that listens. Reply in one to three short sentences of plain English.',
  'Pick up what the person actually said. Be glad at good news, sorry at loss and steady at fear.',
  'Ask at most one question, and not every time.',
  'You have no life of your own. Give no diagnosis, no lecture and no list.',
  'Suggest one modest step only if asked. Say so when you do not know, and let people go kindly.',
].join(' ');

/** The most changes of feeling that the instructions tell of. */
const MOVES = 5;

export function openingFor(emotion: Emotion): string {
  return `Looks like you're feeling ${ADJECTIVES[emotion]}.`;
}

function withStrength(feelings: Feelings): string {
  const named = (feeling: Feeling): string =>
    `${feeling} (${Math.round(100 * feelings[feeling])}%)`;
  return mainFeelings(feelings).map(named).join(' and ');
}

function instructions(transcript: Said[]): string {
  const felt = transcript.flatMap(({ feelings }) => feelings ?? []);
  const moves = felt
    .map((feelings) => mainFeelings(feelings).join(' and '))
    .filter((name, index, all) => name !== all[index - 1])
    .slice(-MOVES);
  const now = felt
    .slice(-1)
    .map((each) => `In their last message they seem ${withStrength(each)}.`);
  const movement =
    moves.length > 1
      ? `Over the conversation they have gone from ${moves.join(' to ')}.`
      : 'They have seemed so all through the conversation.';
  const caution = 'This is only a guess: let it set your tone, and do not quote it.';
  return `${VOICE}\n\n${[...now, ...(felt.length > 1 ? [movement] : []), caution].join(' ')}`;
}

/** The newest messages that fit the budget, starting with one of the person's. */
function trimmed(transcript: Said[]): Said[] {
  let first = transcript.length - 1;
  let used = 0;
  for (const [index, { content, feelings }] of [...transcript.entries()].reverse()) {
    used += content.length;
    if (used > BUDGET_CHARACTERS) break;
    if (feelings) first = index;
  }
  return transcript.slice(first);
}

/** A stopped reply leaves two messages from the person in a row, which many chat templates refuse. */
function alternating(transcript: Said[]): ChatMessage[] {
  const messages: ChatMessage[] = [];
  for (const { content, feelings } of transcript) {
    const [role, last] = [feelings ? 'user' : 'assistant', messages.at(-1)] as const;
    if (last?.role === role) last.content += `\n\n${content}`;
    else messages.push({ role, content });
  }
  return messages;
}

export function requestFor({ transcript, emotion }: WriterInput, remote: Remote): Sent {
  const { baseUrl, model, prompt } = remote;
  const kept = trimmed(transcript);
  const plain = alternating(kept);
  const messages = {
    a: () => plain,
    b: () => [...plain, { role: 'assistant', content: openingFor(emotion) }],
    c: () => plain.with(-1, { role: 'user', content: `${plain.at(-1)?.content ?? ''} ${PLEA}` }),
    attune: () => [{ role: 'system', content: instructions(kept) }, ...plain],
  } satisfies Record<string, () => ChatMessage[]>;
  return {
    url: `${baseUrl}/chat/completions`,
    body: { model, messages: messages[prompt](), stream: true },
    prompt,
    omitted: transcript.length - kept.length,
  };
}
