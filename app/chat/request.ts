/** Asks the worker for one reply, and follows it until it ends or is stopped. */
import type { Feelings } from '../../common/labels';
import type { Reply } from '../../common/conversation';
import type { Command, Update } from '../../workers/wire';
import type { Sent } from '../../common/remote/endpoint';
import { client, noteStatus } from './models';

export type Asking = Omit<Extract<Command, { type: 'reply' }>, 'type' | 'seed'>;

export interface Following {
  signal: AbortSignal;
  onFeelings?: (feelings: Feelings) => void;
  onSent?: (sent: Sent) => void;
  onText?: (text: string) => void;
}

/** A stop gives nothing. It takes effect at once, but only after the gate has had its say. */
export function requestReply(asking: Asking, following: Following): Promise<Reply | undefined> {
  const { signal, onFeelings, onSent, onText } = following;
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      resolve(undefined);
    };
    const onUpdate = (update: Update): void => {
      noteStatus(update);
      if (update.type === 'sent') onSent?.(update.sent);
      if (update.type === 'text' && !signal.aborted) onText?.(update.text);
      if (update.type !== 'feelings') return;
      onFeelings?.(update.feelings);
      if (signal.aborted) giveUp();
      else signal.addEventListener('abort', giveUp);
    };
    client.call({ type: 'reply', ...asking }, onUpdate, signal).then(resolve, reject);
  });
}
