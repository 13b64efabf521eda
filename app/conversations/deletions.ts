/** Deletes a conversation at once, and holds it in memory for a while so that it can be put back. */
import { createStore } from 'zustand/vanilla';
import { conversationStore, openConversation } from '../chat/conversation';
import { deleteConversation } from '../chat/forgetting';
import { offerUndo, withdrawUndo } from '../ui/undo';
import { forgetRecent } from './recent-list';
import type { Found } from './search';

const UNDOABLE_MS = 10 * 60_000;

export interface Deletion {
  row: Found;
  /** The search in which its row stood. */
  query: string;
  /** Its row's height, which the list keeps so that nothing moves under a finger. */
  height: number | undefined;
  undo: () => Promise<void>;
}

export const deletionsStore = createStore<Deletion[]>(() => []);

/** Gives whether storage let go of it. A second call for the same conversation does nothing. */
export async function deleteWithUndo(row: Found, query = '', height?: number): Promise<boolean> {
  if (deletionsStore.getState().some((each) => each.row.id === row.id)) return true;
  const wasOpen = conversationStore.getState().id === row.id;
  const deleting = deleteConversation(row.id);
  let undoing: Promise<void> | undefined;

  async function restore(): Promise<void> {
    await (
      await deleting
    )?.();
    end();
    const { turns, isPrivate } = conversationStore.getState();
    if (wasOpen && turns.length === 0 && !isPrivate) await openConversation(row.id);
  }
  function end(): void {
    withdrawUndo(offer);
    deletionsStore.setState((all) => all.filter((each) => each !== deletion), true);
    forgetRecent();
  }
  const undo = (): Promise<void> => (undoing ??= restore());
  const deletion = { row, query, height, undo };
  const offer = { text: 'Conversation deleted.', undo, shownOn: 'conversations' };

  deletionsStore.setState((all) => [...all, deletion], true);
  offerUndo(offer);
  const isDeleted = (await deleting) !== undefined;
  forgetRecent();
  setTimeout(end, isDeleted ? UNDOABLE_MS : 0);
  return isDeleted;
}
