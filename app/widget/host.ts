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
  let usualMs = USUAL_REPLY_MS;
  /** Since when the listener has been free to write. */
  let freeAt = Infinity;
  let reports: Promise<unknown> = whenReady().then(() => (freeAt = Date.now()));
  function report({ sentAt, reply }: Turn): void {
    const isGated = reply?.source === 'safety' || reply?.source === 'script';
    if (!isGated && reply?.stopped === false)
      usualMs = Math.min(Date.now() - Math.max(sentAt, freeAt), 10 * USUAL_REPLY_MS);
    if (!isGated) freeAt = Date.now();
    // One after another, as written replies come.
    reports = reports.then(async () => {
      if (isGated)
        await new Promise((resolve) => setTimeout(resolve, usualMs * (0.8 + 0.4 * Math.random())));
      tellHost({ type: 'message', role: 'assistant' });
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
