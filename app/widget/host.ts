/** All that the frame tells the page around it. */
import { conversationStore } from '../chat/conversation';
import { modelsStore } from '../chat/models';
import type { Turn } from '../storage/records';
import { HOST } from './embedding';
import type { ToHost } from './messages';

/** What a written reply is taken to need, until one has been timed. */
const USUAL_REPLY_MS = 3000;

export function tellHost(message: ToHost): void {
  // A page from a file or a sandbox has no origin to name.
  parent.postMessage({ attune: message }, HOST === 'null' ? '*' : HOST);
}

function whenReady(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (modelsStore.getState().phase !== 'ready') return;
      stop();
      resolve();
    };
    const stop = modelsStore.subscribe(check);
    check();
  });
}

/** The gate answers at once, which would give a crisis away. So its event waits as a reply would. */
function reportMessages(): void {
  let [usualMs, readyAt] = [USUAL_REPLY_MS, Infinity];
  void whenReady().then(() => (readyAt = Date.now()));
  async function report({ sentAt, reply }: Turn): Promise<void> {
    if (reply?.source === 'safety' || reply?.source === 'script') {
      await whenReady();
      await new Promise((resolve) => setTimeout(resolve, usualMs * (0.8 + 0.4 * Math.random())));
    } else if (sentAt > readyAt && reply?.content && !reply.stopped)
      usualMs = Math.min(Date.now() - sentAt, 10 * USUAL_REPLY_MS);
    tellHost({ type: 'message', role: 'assistant' });
  }
  conversationStore.subscribe((now, before) => {
    if (now.id !== before.id) return;
    const earlier = new Map(before.turns.map((turn) => [turn.id, turn]));
    for (const turn of now.turns.filter(({ sentAt }) => sentAt >= (before.turns[0]?.sentAt ?? 0))) {
      if (!earlier.has(turn.id)) tellHost({ type: 'message', role: 'user' });
      // One for each message, however it was answered and however often it is tried again.
      if (turn.reply && !earlier.get(turn.id)?.reply) void report(turn);
    }
  });
}

export function startReporting(): void {
  reportMessages();
  modelsStore.subscribe((now, before) => {
    if (now.phase === before.phase) return;
    if (now.phase === 'ready') tellHost({ type: 'ready' });
    if (now.phase === 'failed') tellHost({ type: 'error', code: 'models', message: now.message });
  });
}
