/**
 * Belkhir's (2023) prompts A, B and C, and Attune's own. What a person wrote is only ever a message
 * of its own: none of it goes into the instructions.
 */
import type { Wishes } from '../../../common/conversation';
import {
  mainFeelings,
  ranked,
  type Emotion,
  type Feeling,
  type Feelings,
} from '../../../common/labels';
import type { Said } from '../../memory/segment-memory';
import type { WriterInput } from '../writer';
import {
  BUDGET_CHARACTERS,
  NOTES_CHARACTERS,
  type ChatMessage,
  type Remote,
  type Sent,
} from '../../../common/remote/endpoint';
import { withoutReasoning } from '../../../common/remote/reasoning';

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

const MODES = {
  listen: 'They have asked you just to listen, so offer no advice.',
  think: 'They have asked for help in thinking it through.',
};

const NOTES_HEADING = 'Things that I have asked you to know, for when they matter:';

/** The person's own words for how they feel come before the reader's. */
function openingFor({ emotion, feelings, isCorrected }: WriterInput): string {
  const chosen = isCorrected ? ranked(feelings).filter((feeling) => feelings[feeling] > 0) : [];
  return `Looks like you're feeling ${chosen.join(' and ') || ADJECTIVES[emotion]}.`;
}

function wishesIn({ mode, noQuestions }: Wishes): string[] {
  return [...(mode ? [MODES[mode]] : []), ...(noQuestions ? ['Ask no question at all.'] : [])];
}

/** The notes that fit go at the head of the person's first message. */
function withNotes(messages: ChatMessage[], notes: string[]): ChatMessage[] {
  let room = NOTES_CHARACTERS;
  const lines: string[] = [];
  for (const note of notes) {
    if (note.length > room) continue;
    room -= note.length;
    lines.push(`- ${note}`);
  }
  const [first, ...rest] = messages;
  if (!first || lines.length === 0) return messages;
  return [{ ...first, content: [NOTES_HEADING, ...lines, '', first.content].join('\n') }, ...rest];
}

function withStrength(feelings: Feelings): string {
  const named = (feeling: Feeling): string =>
    `${feeling} (${Math.round(100 * feelings[feeling])}%)`;
  return mainFeelings(feelings).map(named).join(' and ');
}

function instructions(transcript: Said[], wishes: Wishes): string {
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
  return `${[VOICE, ...wishesIn(wishes)].join(' ')}\n\n${[...now, ...(felt.length > 1 ? [movement] : []), caution].join(' ')}`;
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

export function requestFor(input: WriterInput, remote: Remote): Sent {
  const { baseUrl, model, prompt, sharesNotes } = remote;
  // A reply that was stored with its reasoning goes back without it.
  const transcript = input.transcript.map((said) =>
    said.feelings ? said : { ...said, content: withoutReasoning(said.content) },
  );
  const kept = trimmed(transcript);
  const plain = alternating(kept);
  const messages = {
    a: () => plain,
    b: () => [...plain, { role: 'assistant', content: openingFor(input) }],
    c: () => plain.with(-1, { role: 'user', content: `${plain.at(-1)?.content ?? ''} ${PLEA}` }),
    attune: () => [
      { role: 'system', content: instructions(kept, input.wishes) },
      ...withNotes(plain, sharesNotes ? input.notes : []),
    ],
  } satisfies Record<string, () => ChatMessage[]>;
  return {
    url: `${baseUrl}/chat/completions`,
    body: { model, messages: messages[prompt](), stream: true },
    prompt,
    omitted: transcript.length - kept.length,
  };
}
