/**
 * The ids and times of the latest conversations, for the sidebar. Finding them takes every stored
 * key, so they are cached, and opening the app costs the same however much it holds.
 */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { conversationStore } from '../chat/conversation';
import { listConversations, TITLE_TURNS, type Listed } from '../storage/library';
import { personal } from '../storage/preferences';
import { keyOf } from '../storage/records';
import { watchChanges } from '../storage/tabs';

const MOST = 12;

const key = z.tuple([z.string(), z.number(), z.string()]);
const cached = personal(
  'recent.v1',
  z.array(z.object({ id: z.string(), lastAt: z.number(), keys: z.array(key) })),
);

/** With no list, it has to be made again. */
export const recentStore = createStore<{ list: Listed[] | undefined }>(() => ({ list: undefined }));

/** Takes all the conversations, or at least the latest, in order. */
export function setRecent(all: Listed[] | undefined): void {
  const list = all
    ?.slice(0, MOST)
    .map((each) => ({ ...each, keys: each.keys.slice(0, TITLE_TURNS) }));
  cached.set(list?.length ? list : undefined);
  recentStore.setState({ list });
}

export function forgetRecent(): void {
  setRecent(undefined);
}

export async function findRecent(): Promise<void> {
  setRecent(await listConversations());
}

export function followRecent(): void {
  const read = (): void => {
    recentStore.setState({ list: cached.get() });
  };
  cached.watch(read);
  read();
  // No conversation has this name, so it hears only of changes to any of them, such as an import.
  watchChanges('recent:', forgetRecent);
  conversationStore.subscribe(({ id, turns, isPrivate, hasEarlier }, before) => {
    const [{ list }, last] = [recentStore.getState(), turns.at(-1)];
    if (id === undefined || id !== before.id) return;
    if (isPrivate && !before.isPrivate) forgetRecent();
    if (isPrivate || !list || !last || last.id === before.turns.at(-1)?.id) return;
    const keys = hasEarlier ? list.find((each) => each.id === id)?.keys : turns.map(keyOf);
    const others = list.filter((each) => each.id !== id);
    setRecent(keys && [{ id, keys, lastAt: last.sentAt }, ...others]);
  });
}
