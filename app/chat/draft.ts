/** What is in the text box. Each stored conversation keeps its own across a reload. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { personal, preference, type Preference } from '../storage/preferences';
import { conversationStore, type ConversationState } from './conversation';
import { send } from './replies';

export const draftStore = createStore(() => ({ text: '' }));

/** A tab has its own copy too, so that typing in another can't cost it its draft. */
function copiesOf(conversation: string): Preference<string>[] {
  const areas = ['sessionStorage', 'localStorage'] as const;
  return areas.map((area) => personal(`draft.v1.${conversation}`, z.string(), area));
}

/** The empty conversation in which this tab last typed. */
const typedIn = preference('typed-in.v1', z.string(), 'sessionStorage');

/** Empty conversations share one draft, since nothing else would lead back to theirs. */
function copiesFor({ id, isPrivate, turns }: ConversationState): Preference<string>[] {
  if (id === undefined || isPrivate) return [];
  return copiesOf(turns.length > 0 ? id : 'new');
}

const textIn = (copies: Preference<string>[]): string | undefined =>
  copies.map((copy) => copy.get()).find(Boolean);

export const hasDraft = (conversation: string): boolean =>
  textIn(copiesOf(conversation)) !== undefined;

export function setDraft(text: string): void {
  const conversation = conversationStore.getState();
  const { id, isPrivate, turns } = conversation;
  draftStore.setState({ text });
  for (const copy of copiesFor(conversation)) copy.set(text || undefined);
  if (!isPrivate && turns.length === 0) typedIn.set(text ? id : undefined);
}

/** Once another tab has sent the first message, what was typed here is that conversation's draft. */
function claimSharedDraft(text: string | undefined): void {
  typedIn.set(undefined);
  if (!text) return;
  for (const copy of copiesOf('new')) if (copy.get() === text) copy.set(undefined);
  setDraft(text);
}

/** Gives the function that puts it back. */
export function dropDraft(conversation: string): () => void {
  const copies = copiesOf(conversation);
  const text = textIn(copies);
  for (const copy of copies) copy.set(undefined);
  return () => {
    for (const copy of copies) copy.set(text);
  };
}

/** The stored draft goes only once the message has been saved. */
export async function sendDraft(): Promise<void> {
  const [{ text }, copies] = [draftStore.getState(), copiesFor(conversationStore.getState())];
  draftStore.setState({ text: '' });
  await send(text.trim());
  const next = draftStore.getState().text;
  for (const copy of copies) if ([text, next].includes(copy.get() ?? '')) copy.set(undefined);
  if (next) setDraft(next);
}

export function startDrafting(): void {
  conversationStore.subscribe((now, before) => {
    const { text } = draftStore.getState();
    const isSame = now.id === before.id && (now.isPrivate || !before.isPrivate);
    const isBegun = !now.isPrivate && now.turns.length > 0;
    if (isSame) {
      if (isBegun && before.turns.length === 0 && typedIn.get() === now.id) claimSharedDraft(text);
      return;
    }
    if (isBegun && typedIn.get() === now.id) claimSharedDraft(textIn(copiesOf('new')));
    // Someone quick may have typed before storage was read.
    if (before.id === undefined && text) setDraft(text);
    else draftStore.setState({ text: textIn(copiesFor(now)) ?? '' });
  });
}
