/** What the earlier turns mean for the companion, and what a writer is shown of its turns. */
import type { Activity, Message, Wishes } from '../common/conversation';
import { stepOf } from './script';

/** These answers quote the notes, the journal or the conversation, or are about Attune or its host. */
const NOT_FOR_WRITERS = ['remember', 'history', 'recap', 'abilities', 'resource'];

export interface Standing {
  /** The last reply, not counting checks by the gate that may yet be handed back. */
  reply: Message | undefined;
  /** The exercise that it leaves waiting for an answer. */
  open: Activity | undefined;
  /** If there are such checks, the index of the message that set them off. */
  held: number | undefined;
  /** Whether they named no trouble. */
  isQuiet: boolean;
}

export function standingIn(messages: Message[]): Standing {
  const at = messages.findLastIndex(({ role, place }) => role === 'assistant' && !place?.handBack);
  const reply = messages[at];
  const checks = messages.slice(at + 1).filter(({ role }) => role === 'assistant');
  // A message that still waits for a writer was the person going back to talking.
  const isLeft = messages[at + 2]?.role === 'user';
  return {
    reply,
    open: stepOf(reply?.activity)?.next && !isLeft ? reply?.activity : undefined,
    held: checks[0] && messages.indexOf(checks[0]) - 1,
    isQuiet: checks.every(({ place }) => place?.isQuiet),
  };
}

export const wishesIn = (messages: Message[]): Wishes | undefined =>
  messages.findLast(({ wishes }) => wishes)?.wishes;

/**
 * The conversation as a writer is shown it. Of an exercise it has the request, and each written
 * answer after its question. It has no quotation, so a note or a held message never leaves in one.
 */
export function withoutScript(messages: Message[]): Message[] {
  const shown: Message[] = [];
  for (const [index, message] of messages.entries()) {
    const { activity } = message.role === 'user' ? (messages[index + 1] ?? {}) : message;
    if (!activity) {
      shown.push(message);
      continue;
    }
    if (NOT_FOR_WRITERS.includes(activity.name)) continue;
    const isTold = activity.took !== undefined && activity.took !== 'answer';
    if (message.role === 'user') {
      if (isTold) shown.push(message);
      continue;
    }
    if (!isTold && shown.at(-1)?.activity) shown.pop();
    const content = activity.step === undefined ? message.content : stepOf(activity)?.ask;
    if (content && shown.at(-1)?.role === 'user') shown.push({ ...message, content });
  }
  return shown;
}

/** What the person has told of themselves, without what the gate answered or has yet to read. */
export function toldIn(messages: Message[]): Message[] {
  return messages.slice(0, -1).filter(({ role, feelings }, index) => {
    const { role: next, source, activity } = messages[index + 1] ?? {};
    if (role !== 'user') return false;
    if (activity) return activity.took === 'own-words';
    if (next === 'user' || source === 'script') return feelings !== undefined;
    return source !== 'safety';
  });
}
