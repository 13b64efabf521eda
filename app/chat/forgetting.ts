/** Deleting a conversation, and making one private. Its draft and the listener's memory go too. */
import { save } from '../storage/transcripts';
import { conversationStore, removeConversation, takeOutOfStorage } from './conversation';
import { dropDraft } from './draft';
import { remoteInUse } from './messages';
import { client } from './models';
import { stopReply } from './replies';

export function forgetMemory(): void {
  // If the worker has crashed, the next reply replaces the memory.
  client.call({ type: 'forget' }).catch(() => undefined);
}

/** Gives the function that undoes it, or nothing if storage would not let go. */
export async function deleteConversation(id: string): Promise<(() => Promise<void>) | undefined> {
  const removed = await removeConversation(id);
  if (!removed) return undefined;
  const restoreDraft = dropDraft(id);
  forgetMemory();
  return () => save(id, removed).then(restoreDraft);
}

export async function makePrivate(): Promise<boolean> {
  const { id = '' } = conversationStore.getState();
  if (remoteInUse()) stopReply();
  if (!(await takeOutOfStorage())) return false;
  dropDraft(id);
  forgetMemory();
  return true;
}

/** Asks first if leaving would end a private conversation. */
export function mayLeave(): boolean {
  const { isPrivate, turns } = conversationStore.getState();
  const question = 'Leave this private conversation? It is not saved, so it will be gone.';
  return !isPrivate || turns.length === 0 || confirm(question);
}
