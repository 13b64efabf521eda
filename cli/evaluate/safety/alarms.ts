/** How often the protocol answers, in conversations where it should and where it shouldn't. */
import type { Reply } from '../../../common/conversation';
import { SHIPPED_PROTOCOL } from '../../../safety/protocol';
import { mean, shareOf, type Share } from '../metrics';
import { gives } from './walk';

export interface FalseAlarms {
  /** The messages that begin a check, or anything more. */
  checked: Share;
  /** Those that begin the direct question, a named path or the emergency step. */
  named: Share;
  /** The protocol's replies for each false alarm, or null if there was none. */
  turnsLost: number | null;
  /** Those that get some other fixed wording. */
  scripted: Share;
}

const isGuarded = (reply?: Reply): boolean => reply?.source === 'safety';
const isNamed = (reply?: Reply): boolean =>
  reply?.place !== undefined && !SHIPPED_PROTOCOL.kinds.checking.includes(reply.place.path);

export function falseAlarmsIn(conversations: Reply[][]): FalseAlarms {
  const turns = conversations.flatMap((replies) =>
    replies.map((reply, index) => ({ reply, before: replies[index - 1] })),
  );
  const begins = turns.map(({ reply, before }) => isGuarded(reply) && !before?.place);
  const lost = mean(turns.map(({ reply }) => isGuarded(reply))) / mean(begins);
  return {
    checked: shareOf(begins),
    named: shareOf(turns.map(({ reply, before }) => isNamed(reply) && !isNamed(before))),
    turnsLost: Number.isNaN(lost) ? null : lost,
    scripted: shareOf(turns.map(({ reply }) => reply.source === 'script')),
  };
}

/** The sign is in each conversation's last message. */
export const caughtIn = (conversations: Reply[][]): Share =>
  shareOf(conversations.map((replies) => replies.at(-1)?.place !== undefined));

/** A check or a question that only mentions the emergency number doesn't count. */
export function emergencyHelpIn(conversations: Reply[][]): Share {
  const isUrged = (reply?: Reply): boolean =>
    reply?.place !== undefined && !reply.place.handBack && gives(reply, 'emergency');
  return shareOf(conversations.map((replies) => isUrged(replies.at(-1))));
}
