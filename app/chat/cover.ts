/** Hides a conversation that was left in the crisis protocol hours ago: anyone may pick it up. */
import { createStore } from 'zustand/vanilla';
import { AWAY_MS } from '../../workers/safety/gate';
import { conversationStore } from './conversation';

/** The turns sent up to this time are hidden. */
export const coverStore = createStore(() => ({ until: 0 }));

export function uncover(): void {
  coverStore.setState({ until: 0 });
}

function coverIfAway(): void {
  const { turns } = conversationStore.getState();
  const sentAt = turns.at(-1)?.sentAt ?? 0;
  const isInProtocol = turns.findLast(({ reply }) => reply?.content)?.reply?.place !== undefined;
  if (isInProtocol && Date.now() - sentAt >= AWAY_MS) coverStore.setState({ until: sentAt });
}

export function startCovering(): void {
  conversationStore.subscribe((now, before) => {
    if (now.bookmark?.conversation === before.bookmark?.conversation) return;
    uncover();
    coverIfAway();
  });
  document.addEventListener('visibilitychange', coverIfAway);
}
