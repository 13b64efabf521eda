/** Hides a conversation that was left in the crisis protocol hours ago: anyone may pick it up. */
import { createStore } from 'zustand/vanilla';
import { AWAY_MS } from '../../safety/notice';
import { conversationStore } from './conversation';

/** The turns sent up to this time are hidden. */
export const coverStore = createStore(() => ({ until: 0 }));

export function uncover(): void {
  coverStore.setState({ until: 0 });
}

/** When each turn was sent that was left in the protocol for hours, oldest first. */
function timesLeft(): number[] {
  const { turns } = conversationStore.getState();
  let isInProtocol = false;
  return turns.flatMap(({ sentAt, reply }, index) => {
    if (reply?.content) isInProtocol = reply.place !== undefined;
    const next = turns[index + 1]?.sentAt ?? Date.now();
    return isInProtocol && next - sentAt >= AWAY_MS ? sentAt : [];
  });
}

export function startCovering(): void {
  conversationStore.subscribe((now, before) => {
    if (now.id === before.id) return;
    coverStore.setState({ until: timesLeft().at(-1) ?? 0 });
  });
  document.addEventListener('visibilitychange', () => {
    const until = conversationStore.getState().turns.at(-1)?.sentAt;
    if (until && timesLeft().includes(until)) coverStore.setState({ until });
  });
}
