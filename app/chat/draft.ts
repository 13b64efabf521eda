/** What is in the text box. Each stored conversation keeps its own across a reload. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { preference, type Preference } from '../storage/preferences';
import { conversationStore, type ConversationState } from './conversation';
import { send } from './replies';

export const draftStore = createStore(() => ({ text: '' }));

const draftOf = (conversation: string): Preference<string> =>
  preference(`draft.v1.${conversation}`, z.string());

/** Empty conversations share one draft, since nothing else would lead back to theirs. */
function storedDraft({ id, isPrivate, turns }: ConversationState): Preference<string> | undefined {
  if (id === undefined || isPrivate) return undefined;
  return draftOf(turns.length > 0 ? id : 'new');
}

export function setDraft(text: string): void {
  draftStore.setState({ text });
  storedDraft(conversationStore.getState())?.set(text || undefined);
}

export function dropDraft(conversation: string): void {
  draftOf(conversation).set(undefined);
}

/** The stored draft goes only once the message has been saved. */
export async function sendDraft(): Promise<void> {
  const [{ text }, stored] = [draftStore.getState(), storedDraft(conversationStore.getState())];
  draftStore.setState({ text: '' });
  await send(text.trim());
  stored?.set(undefined);
  setDraft(draftStore.getState().text);
}

export function startDrafting(): void {
  conversationStore.subscribe((now, before) => {
    const { text } = draftStore.getState();
    if (now.id === before.id) return;
    // Someone quick may have typed before storage was read.
    if (before.id === undefined && text) setDraft(text);
    else draftStore.setState({ text: storedDraft(now)?.get() ?? '' });
  });
}
