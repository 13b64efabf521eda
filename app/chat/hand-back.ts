/** Once a check has ended calmly, the message that set it off counts like any other. */
import { restoredIn } from '../../safety/history';
import { amend, conversationStore } from './conversation';

/** A run of checks is never longer than this. */
const RECENT_TURNS = 8;

function restore(): void {
  const { turns } = conversationStore.getState();
  const answered = turns.slice(-RECENT_TURNS).filter(({ reply }) => reply?.content);
  const restored = restoredIn(
    answered.flatMap(({ content, reply }) => [
      { role: 'user' as const, content },
      { role: 'assistant' as const, content: '', source: reply?.source, place: reply?.place },
    ]),
  );
  for (const [index, { id, feelings, reply }] of answered.entries()) {
    if (!restored.has(2 * index) || feelings || !reply?.heldFeelings) continue;
    void amend(id, (now) => (now.feelings ? undefined : { feelings: now.reply?.heldFeelings }));
  }
}

export function startRestoring(): void {
  conversationStore.subscribe((now, before) => {
    if (now.turns.at(-1)?.reply !== before.turns.at(-1)?.reply) restore();
  });
}
