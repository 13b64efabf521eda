/** The ways in which a widget's conversation ends. */
import { deleteDB } from 'idb';
import { createStore } from 'zustand/vanilla';
import { conversationStore, newConversation, openConversation } from '../chat/conversation';
import { draftStore, setDraft } from '../chat/draft';
import { deleteConversation, forgetMemory } from '../chat/forgetting';
import { setRemote } from '../chat/remote';
import { DATABASE, storageStore } from '../storage/database';
import { listConversations } from '../storage/library';
import { erasePreferences } from '../storage/preferences';
import { closeChat } from './closing';
import { widgetStore } from './embedding';
import { tellHost } from './host';

type Undo = () => Promise<void>;

/** What came of the last erasing. With no `undo`, storage would not let go. */
export const erasedStore = createStore<{ erased?: { undo: Undo | undefined } | undefined }>(
  () => ({}),
);

/** With history off, this is what was stored before it was turned off. */
async function eraseEarlierStorage(): Promise<void> {
  if (widgetStore.getState().history !== 'off') return;
  erasePreferences();
  try {
    await deleteDB(DATABASE);
  } catch {
    // Storage is denied, so nothing was kept.
  }
}

/** Puts an empty private conversation in the place of the open one. */
export async function startPrivate(): Promise<void> {
  erasedStore.setState({ erased: undefined });
  await newConversation(true);
  forgetMemory();
}

/** Goes back to the saved conversation, if there is one. */
export async function endPrivate(): Promise<void> {
  const [saved] = await listConversations();
  await (saved ? openConversation(saved.id) : newConversation());
  forgetMemory();
}

/** Gives the function that puts back what was saved, or nothing if storage would not let go. */
export async function eraseConversations(): Promise<Undo | undefined> {
  const [{ id: open, isPrivate }, { text }] = [conversationStore.getState(), draftStore.getState()];
  erasedStore.setState({ erased: undefined });
  if (isPrivate) await startPrivate();
  const undos: (Undo | undefined)[] = [];
  for (const { id } of await listConversations()) undos.push(await deleteConversation(id));
  setDraft('');
  await eraseEarlierStorage();
  if (undos.includes(undefined)) return undefined;
  return async () => {
    erasedStore.setState({ erased: undefined });
    for (const undo of undos) await undo?.();
    if (open) await openConversation(open);
    if (text) setDraft(text);
  };
}

export async function eraseWithUndo(): Promise<void> {
  erasedStore.setState({ erased: { undo: await eraseConversations() } });
}

/** Takes the conversation off the screen at once, and leaves nothing of it for the next person. */
export async function quickExit(): Promise<void> {
  const { isPrivate } = conversationStore.getState();
  // Closing goes back in the history, which would cancel the way to the owner's address.
  const isLeaving = widgetStore.getState()['exit-url'] !== undefined;
  if (isLeaving) tellHost({ type: 'close' });
  else closeChat();
  if (!isPrivate) setDraft('');
  await startPrivate();
  if (!isPrivate) {
    setRemote({ remote: undefined, isOn: false, keepsKey: false });
    if (!(await eraseConversations())) erasedStore.setState({ erased: { undo: undefined } });
  }
  // With no storage there is nothing saved to keep off the screen.
  if (storageStore.getState().problem === 'absent') await newConversation();
  if (isLeaving) tellHost({ type: 'exit' });
}

/** A browser keeps a page that was left, whole, for whoever presses Back. */
export function endPrivateOnLeaving(): void {
  addEventListener('pagehide', ({ persisted }) => {
    if (persisted && conversationStore.getState().isPrivate) void startPrivate();
  });
}
