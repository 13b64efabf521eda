/** After hours away, the chat opens on a fresh greeting and not in the middle of old talk. */
import { AWAY_MS } from '../../safety/notice';
import type { Turn } from '../storage/records';
import { conversationStore, newConversation } from './conversation';
import { hasDraft } from './draft';

/**
 * Whether a conversation that was last in view at `seenAt` is over. One with something unsent or
 * unanswered is not. Nor is one in the crisis protocol, which `cover.ts` hides behind a check-in.
 */
export function isOver(turns: Turn[], seenAt: number): boolean {
  const last = turns.at(-1);
  if (!last?.reply || last.reply.place || hasDraft(last.conversation)) return false;
  return Date.now() - Math.max(seenAt, last.sentAt) >= AWAY_MS;
}

/** An installed app, or a tab, may stay open for days. */
export function greetOnReturn(): void {
  let hiddenAt = Date.now();
  document.addEventListener('visibilitychange', () => {
    const { turns, isPrivate } = conversationStore.getState();
    if (document.hidden) hiddenAt = Date.now();
    else if (!isPrivate && isOver(turns, hiddenAt)) void newConversation();
  });
}
