/** The open conversation and its storage. What a person sees as sent or finished has been saved. */
import { createStore } from 'zustand/vanilla';
import {
  eraseAll,
  loadBookmark,
  loadTurns,
  saveBookmark,
  saveTurn,
  type Bookmark,
  type Turn,
} from './transcripts';

export interface ConversationState {
  /** Undefined until storage has been read. */
  bookmark: Bookmark | undefined;
  turns: Turn[];
  storageProblem: string | undefined;
}

export const conversationStore = createStore<ConversationState>(() => ({
  bookmark: undefined,
  turns: [],
  storageProblem: undefined,
}));

const { getState, setState } = conversationStore;
let changes: Promise<unknown> = Promise.resolve();

/** Changes wait on storage, so they take turns: each starts from the result of the last. */
function inOrder(change: () => Promise<void>): Promise<void> {
  const done = changes.then(change);
  changes = done.catch(() => undefined);
  return done;
}

/** The chat goes on without storage, and says so. */
async function stored<Result>(action: Promise<Result>): Promise<Result | undefined> {
  try {
    return await action;
  } catch (error) {
    const full = error instanceof DOMException && error.name === 'QuotaExceededError';
    const cause = full
      ? "This browser's storage is full"
      : 'This browser is not letting Attune save';
    setState({ storageProblem: `${cause}, so new messages will be gone when you leave.` });
    return undefined;
  }
}

async function show(bookmark: Bookmark): Promise<void> {
  const { turns = [], unread = 0 } = (await stored(loadTurns(bookmark.conversation))) ?? {};
  setState({ bookmark, turns });
  if (unread > 0) {
    const which = unread === 1 ? 'One message' : `${unread} messages`;
    setState({
      storageProblem: `${which} here can't be shown: damaged, or saved by a newer Attune.`,
    });
  }
}

async function moveTo(bookmark: Bookmark): Promise<void> {
  await stored(saveBookmark(bookmark));
  await show(bookmark);
}

export function openConversation(): Promise<void> {
  return inOrder(async () => {
    await show((await stored(loadBookmark())) ?? { conversation: crypto.randomUUID() });
  });
}

export function newConversation(): Promise<void> {
  return inOrder(async () => {
    const { bookmark, turns } = getState();
    if (turns.length === 0) return;
    await moveTo({ conversation: crypto.randomUUID(), previous: bookmark?.conversation });
  });
}

export function backToPrevious(): Promise<void> {
  return inOrder(async () => {
    const conversation = getState().bookmark?.previous;
    if (conversation !== undefined) await moveTo({ conversation });
  });
}

export function eraseConversations(): Promise<void> {
  return inOrder(async () => {
    await stored(eraseAll());
    await show({ conversation: crypto.randomUUID() });
  });
}

export function send(content: string): Promise<void> {
  return inOrder(async () => {
    const { bookmark, turns } = getState();
    if (!bookmark) throw new Error('The conversation has not been opened.');
    // Turns are ordered by time, and a clock can be set back.
    const sentAt = Math.max(Date.now(), (turns.at(-1)?.sentAt ?? 0) + 1);
    const turn = { id: crypto.randomUUID(), conversation: bookmark.conversation, sentAt, content };
    await stored(Promise.all([saveTurn(turn), saveBookmark(bookmark)]));
    setState({ turns: [...turns, turn] });
  });
}

/** Does nothing if the turn's conversation is no longer open. */
export function amend(
  id: string,
  change: Pick<Turn, 'feelings' | 'corrected' | 'reply'>,
): Promise<void> {
  return inOrder(async () => {
    const { turns } = getState();
    const index = turns.findIndex((turn) => turn.id === id);
    const before = turns[index];
    if (!before) return;
    const turn = { ...before, ...change };
    await stored(saveTurn(turn));
    setState({ turns: turns.with(index, turn) });
  });
}
