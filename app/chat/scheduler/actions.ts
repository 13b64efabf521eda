/** What a person can do to a conversation. Each is safe at any moment, and twice at once. */
import type { Word } from '../../../common/families';
import { staysOnDevice } from '../../../common/on-device';
import type { Turn } from '../../storage/records';
import { lastSent } from './decide';
import type { Scheduler } from './scheduler';

export interface Actions {
  send: (content: string) => Promise<void>;
  /** If another tab has changed the message or gone on from it, the edit is sent as a new one. */
  edit: (turn: Turn, content: string) => Promise<void>;
  /** Tries again, as soon as it can: with the remote model if one is on, unless `isOnDevice`. */
  answer: (turn: Turn, isOnDevice?: boolean) => void;
  /** A correction steers the later replies, and the last turn's own reply is written again. */
  correct: (turn: Turn, feelings: Word[]) => Promise<void>;
  stopReply: () => void;
}

/** Applies the change from `seen` to `wanted` to what is stored, so that two quick taps both count. */
function merged(stored: Word[], seen: Word[], wanted: Word[]): Word[] | undefined {
  const kept = stored.filter((feeling) => wanted.includes(feeling) || !seen.includes(feeling));
  const added = wanted.filter((feeling) => !seen.includes(feeling));
  const all = [...new Set([...kept, ...added])].slice(-2);
  return all.length > 0 ? all : undefined;
}

export function actionsOf(scheduler: Scheduler): Actions {
  const { world, store } = scheduler;
  const last = (): Turn | undefined => world.conversation().turns.at(-1);

  function send(content: string): Promise<void> {
    const id = crypto.randomUUID();
    scheduler.note(id, { due: 'sent' });
    return world.addTurn(id, content);
  }

  function retry(id: string, isOnDevice: boolean, isForCorrection: boolean): void {
    const retries = { isOnDevice, isForCorrection };
    scheduler.note(id, { retries, due: isOnDevice ? 'found' : 'sent', failures: undefined });
    scheduler.update();
  }

  return {
    send,
    async edit({ id, content: before }, content) {
      const edited = { content, feelings: undefined, corrected: undefined, reply: undefined };
      await world.amend(id, (now) =>
        now.content === before && last()?.id === id
          ? { ...edited, sent: lastSent(now) }
          : undefined,
      );
      if (last()?.id !== id || last()?.content !== content) return send(content);
      scheduler.note(id, { due: 'sent', failures: undefined });
      scheduler.update();
    },
    answer({ id }, isOnDevice = false) {
      if (store.getState().writing?.turn !== id) retry(id, isOnDevice, false);
    },
    async correct({ id, corrected: seen = [] }, feelings) {
      await world.amend(id, (now) => ({ corrected: merged(now.corrected ?? [], seen, feelings) }));
      const { writing, retries } = store.getState();
      const [turn, current] = [last(), writing?.turn === id ? writing : undefined];
      // A message that is still waiting will be answered with the correction anyway.
      if (turn?.id !== id || !(current ?? turn.reply)) return;
      const wasOnDevice = current ? staysOnDevice(current.writer) : turn.reply?.source !== 'remote';
      const isOnDevice = retries[id]?.isOnDevice ?? wasOnDevice;
      const writer = world.writerInUse(isOnDevice);
      // These prompts take no notice of a feeling, and would only send the same again.
      if (writer.kind === 'remote' && ['a', 'c'].includes(writer.prompt)) return;
      if (current) scheduler.cancel();
      retry(id, isOnDevice, true);
    },
    stopReply() {
      scheduler.stop();
    },
  };
}
