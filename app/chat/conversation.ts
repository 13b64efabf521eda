/** The open conversation. Unless it is private, what a person sees as sent or finished is saved. */
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { listConversations } from '../storage/library';
import { preference } from '../storage/preferences';
import type { Entry, Turn } from '../storage/records';
import { changeTurn, loadLatest, remove, saveTurn, turnsIn } from '../storage/transcripts';
import { utcOffsetAt } from '../ui/when';

/** What is read on opening, and the most that a reply draws on: more than can affect the memory. */
export const WINDOW_TURNS = 300;

export interface ConversationState {
  /** Undefined until storage has been read. */
  id: string | undefined;
  isPrivate: boolean;
  turns: Turn[];
  /** Whether storage has turns from before these. */
  hasEarlier: boolean;
  /** The records that are damaged or from a newer version. */
  unread: number;
}

const EMPTY = { isPrivate: false, turns: [], hasEarlier: false, unread: 0 };

export const conversationStore = createStore<ConversationState>(() => ({
  id: undefined,
  ...EMPTY,
}));

const { getState, setState } = conversationStore;

const bookmarkSchema = z.object({
  id: z.string(),
  isPrivate: z.boolean(),
  at: z.optional(z.number()),
});
/** A reload goes back to this tab's conversation, and a new tab to the last that any had open. */
const tabBookmark = preference('open.v1', bookmarkSchema, 'sessionStorage');
const lastBookmark = preference('open.v1', bookmarkSchema);

/** Changes wait on storage, so they take turns: each starts from the result of the last. */
const inOrder = pLimit(1);

function mark(id: string, isPrivate: boolean): void {
  // A private one leaves only the word that this tab is private, so that a reload stays so.
  const bookmark = isPrivate ? { id: '', isPrivate } : { id, isPrivate, at: Date.now() };
  tabBookmark.set(bookmark);
  if (!isPrivate) lastBookmark.set(bookmark);
}

function showEmpty(isPrivate: boolean): void {
  const id = crypto.randomUUID();
  mark(id, isPrivate);
  setState({ ...EMPTY, id, isPrivate });
}

async function show(id: string, isOver?: (turns: Turn[]) => boolean): Promise<void> {
  const latest = await loadLatest(id, WINDOW_TURNS);
  if (isOver?.(latest.turns)) {
    showEmpty(false);
    return;
  }
  mark(id, false);
  setState({ ...latest, id, isPrivate: false });
}

/** Whether to begin afresh, in place of a conversation that was last open at `seenAt`. */
export type IsOver = (turns: Turn[], seenAt: number) => boolean;

export function resumeConversation(isOver?: IsOver): Promise<void> {
  return inOrder(async () => {
    const bookmark = tabBookmark.get() ?? lastBookmark.get();
    const id = bookmark?.id ?? (await listConversations())[0]?.id;
    if (id) await show(id, bookmark && isOver && ((turns) => isOver(turns, bookmark.at ?? 0)));
    else showEmpty(bookmark?.isPrivate ?? false);
  });
}

export function openConversation(id: string): Promise<void> {
  return inOrder(() => show(id));
}

export function newConversation(isPrivate = false): Promise<void> {
  return inOrder(() => {
    showEmpty(isPrivate);
  });
}

/** Reads the open conversation again, after an import or another tab's change, or further back. */
export function refresh(moreTurns = 0): Promise<void> {
  return inOrder(async () => {
    const { id, isPrivate, turns, unread } = getState();
    if (id === undefined || isPrivate) return;
    const latest = await loadLatest(id, Math.max(WINDOW_TURNS, turns.length + unread + moreTurns));
    if (!latest.isPartial) setState(latest);
  });
}

let isRefreshQueued = false;

/** Takes in another tab's change. A streaming reply brings many, and one read serves for them all. */
export function catchUp(): void {
  if (isRefreshQueued) return;
  isRefreshQueued = true;
  void inOrder(() => (isRefreshQueued = false));
  void refresh();
}

/** Gives what it removed, for an undo, or nothing if storage would not let go of it. */
export function removeConversation(id: string): Promise<Entry[] | undefined> {
  return inOrder(async () => {
    const removed = await remove(id);
    if (removed && id === getState().id) showEmpty(false);
    return removed;
  });
}

/** Takes the open conversation out of storage, and goes on with it. Gives whether it could. */
export function takeOutOfStorage(): Promise<boolean> {
  return inOrder(async () => {
    const { id, isPrivate } = getState();
    if (id === undefined || isPrivate) return true;
    const removed = await remove(id);
    if (!removed) return false;
    mark(crypto.randomUUID(), false);
    mark(id, true);
    setState({ ...EMPTY, turns: turnsIn(removed), isPrivate: true });
    return true;
  });
}

export function addTurn(id: string, content: string): Promise<void> {
  return inOrder(async () => {
    const { id: conversation, isPrivate, turns } = getState();
    if (conversation === undefined) throw new Error('The conversation has not been opened.');
    // Turns are ordered by time, and a clock can be set back.
    const sentAt = Math.max(Date.now(), (turns.at(-1)?.sentAt ?? 0) + 1);
    const turn = { id, conversation, sentAt, utcOffset: utcOffsetAt(sentAt), content };
    mark(conversation, isPrivate);
    if (!isPrivate) await saveTurn(turn);
    setState({ turns: [...turns, turn] });
  });
}

export type Amendment = Partial<
  Pick<Turn, 'content' | 'feelings' | 'corrected' | 'sent' | 'reply'>
>;

/**
 * `change` is given the turn as it is stored now, which another tab may have changed, and gives
 * nothing to leave it so. Nothing is done if the turn's conversation is no longer open.
 */
export function amend(id: string, change: (now: Turn) => Amendment | undefined): Promise<void> {
  const applied = (now: Turn): Turn => {
    const amendment = change(now);
    const changedAt = Math.max(Date.now(), (now.changedAt ?? 0) + 1);
    return amendment ? { ...now, ...amendment, changedAt } : now;
  };
  return inOrder(async () => {
    const { isPrivate, turns } = getState();
    const before = turns.find((turn) => turn.id === id);
    if (!before) return;
    const after = isPrivate ? applied(before) : await changeTurn(before, applied);
    setState({ turns: turns.flatMap((turn) => (turn === before ? (after ?? []) : turn)) });
  });
}
