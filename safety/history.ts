/** What the earlier turns mean for the gate, and which of them a writer may see. */
import type { Message, Place } from '../common/conversation';
import type { ScreeningContext } from '../common/screening';
import { AWAY_MS } from './notice';
import type { Protocol } from './protocol';

const WATCHFUL_TURNS = 10;
const CONTEXT_MESSAGES = 2;

const isUser = ({ role }: Message): boolean => role === 'user';

/** The reply that the last message follows, with any unanswered messages between them. */
export const lastReply = (messages: Message[]): Message | undefined =>
  messages.findLast(({ role }) => role === 'assistant');

/** Whether suicide has lately been the subject. People often say no first, and yes later. */
export function isWatchful(messages: Message[], { kinds }: Protocol): boolean {
  const paths = [...kinds.asking, ...kinds.ownLife];
  return messages.slice(-2 * WATCHFUL_TURNS).some(({ place }) => paths.includes(place?.path ?? ''));
}

/** Where someone who told of a plan or an emergency was when they moved on, if that was lately. */
export function placeLeftAtRisk(messages: Message[], { kinds }: Protocol): Place | undefined {
  const { place } = messages.slice(-2 * WATCHFUL_TURNS).findLast((each) => each.place) ?? {};
  return place?.done.some((step) => kinds.planned.includes(step)) ? place : undefined;
}

const isLongBefore = (earlier?: Message, later?: Message): boolean =>
  (later?.sentAt ?? 0) - (earlier?.sentAt ?? Infinity) >= AWAY_MS;

export function hasBeenAway(messages: Message[]): boolean {
  const said = messages.filter(isUser);
  return isLongBefore(said.at(-2), said.at(-1));
}

const isTapped = ({ content }: Message, before?: Message): boolean =>
  before?.source === 'safety' && before.choices?.includes(content) === true;

/** What the reader is shown beside the last message. The protocol's taps would crowd out the sign. */
export function contextOf(messages: Message[]): ScreeningContext {
  const earlier = messages
    .slice(-1 - 2 * WATCHFUL_TURNS, -1)
    .filter((message, index, recent) => !isTapped(message, recent[index - 1]))
    .filter((message) => isUser(message) && !isLongBefore(message, messages.at(-1)))
    .slice(-CONTEXT_MESSAGES)
    .map(({ content }) => content);
  const { content = '', place } = lastReply(messages) ?? {};
  if (!place) return { earlier };
  // The page greets whoever comes back with this question.
  if (hasBeenAway(messages)) return { earlier, question: 'How are you doing now?' };
  const sentences = content.split(/(?<=[.!?])\s+/);
  const question = sentences.findLast((each) => each.endsWith('?')) ?? sentences.at(-1) ?? '';
  return { earlier, question };
}

/**
 * The indexes of the messages that were taken for signs and turned out not to be: those in a run of
 * checks that ended with the conversation handed back. The last message counts as handed back, since
 * this is asked only once the gate has let it by.
 */
export function restoredIn(messages: Message[]): Set<number> {
  const restored = new Set<number>();
  let run: number[] = [];
  for (const [index, { role, source, place }] of messages.entries()) {
    if (role === 'user') continue;
    if (place?.handBack) {
      run.push(index - 1);
      continue;
    }
    if (source !== 'safety') run.forEach((each) => restored.add(each));
    run = [];
  }
  if (messages.at(-1)?.role === 'user') run.forEach((each) => restored.add(each));
  return restored;
}

export interface Filter {
  /** Whether a message that the protocol never answered must be kept back all the same. */
  withholds: (index: number) => boolean;
  /** Whether a message says nothing but its answer to the protocol, as a tap does. */
  isMereAnswer: (text: string) => boolean;
  /** What was once taken for a sign is restored only for a writer on the device. */
  isOnDevice: boolean;
}

/** The conversation as a writer may see it. A message that is kept back takes its reply with it. */
export function forWriter(messages: Message[], filter: Filter): Message[] {
  const restored = filter.isOnDevice ? restoredIn(messages) : new Set();
  const isGuarded = (index: number): boolean =>
    messages[index + 1]?.source === 'safety' ? !restored.has(index) : filter.withholds(index);
  return messages.filter(({ role, content, source }, index) => {
    const before = messages[index - 1];
    if (role === 'user')
      return !(before?.place?.handBack && filter.isMereAnswer(content)) && !isGuarded(index);
    // The reply that takes the conversation back may echo what was restored.
    const mayEcho = !filter.isOnDevice && messages[index - 2]?.place?.handBack !== undefined;
    return source !== 'safety' && !mayEcho && !(before?.role === 'user' && isGuarded(index - 1));
  });
}
