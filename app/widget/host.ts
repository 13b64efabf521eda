/** All that the frame tells the page around it. */
import { conversationStore } from '../chat/conversation';
import { modelsStore } from '../chat/models';
import type { Turn } from '../storage/records';
import { HOST } from './embedding';
import type { ToHost } from './messages';

const LEAST_DELAY_MS = 3000;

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

/**
 * The gate answers at once, which would give a crisis away. So every reply's event is held back to
 * the same delay, which is longer than the listener usually needs.
 */
function reportMessages(): void {
  let delayMs = LEAST_DELAY_MS;
  /** When the last event was sent, or the models became ready. */
  let reports = whenReady().then(Date.now);
  function report({ sentAt, reply }: Turn): void {
    const answeredAt = Date.now();
    reports = reports.then(async (freeAt) => {
      const from = Math.max(sentAt, freeAt);
      const due = from + delayMs * (1 + 0.2 * Math.random());
      if (reply?.stopped === false)
        delayMs = Math.min(Math.max(delayMs, 1.25 * (answeredAt - from)), 10 * LEAST_DELAY_MS);
      await new Promise((resolve) => setTimeout(resolve, due - Date.now()));
      tellHost({ type: 'message', role: 'assistant' });
      return Date.now();
    });
  }
  conversationStore.subscribe((now, before) => {
    if (now.id !== before.id) return;
    const earlier = new Map(before.turns.map((turn) => [turn.id, turn]));
    for (const turn of now.turns.filter(({ sentAt }) => sentAt >= (before.turns[0]?.sentAt ?? 0))) {
      if (!earlier.has(turn.id)) tellHost({ type: 'message', role: 'user' });
      // One for each message, however it was answered and however often it is tried again.
      if (turn.reply && !earlier.get(turn.id)?.reply) report(turn);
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
