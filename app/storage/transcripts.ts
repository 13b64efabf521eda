/** Reads and writes conversations. A turn is one record, so a write never touches another message. */
import { storageStore } from './database';
import { deleting, heldEntry, read, release, save, saveHeld, withHeld, write } from './held';
import { isTurnKey, keyOf, titleEntry, titleKey, turnEntry, turnFrom, turnsRange } from './records';
import type { Entry, Turn, TurnKey } from './records';
import { tellOtherTabs } from './tabs';

export { hasUnsaved } from './held';
export { save, saveHeld };

/** Which keys to read. It is no `IDBKeyRange`, since a browser without IndexedDB has none. */
export interface Span {
  conversation: string;
  from?: number;
  until?: number;
}

function isIn(
  key: IDBValidKey,
  { conversation, from = -Infinity, until = Infinity }: Span,
): boolean {
  return isTurnKey(key) && key[0] === conversation && key[1] >= from && key[1] < until;
}

const problem = (): string | undefined => storageStore.getState().problem;

export function turnsIn(entries: Entry[]): Turn[] {
  return entries.flatMap((entry) => turnFrom(entry) ?? []).sort((a, b) => a.sentAt - b.sentAt);
}

/** It is not whole if something may be stored that could not be read. */
export async function loadForExport(): Promise<{ entries: Entry[]; isWhole: boolean }> {
  const stored = await read((table) => table.entries());
  return {
    entries: withHeld(stored, () => true),
    isWhole: stored !== undefined || problem() === 'absent',
  };
}

export const loadEverything = async (): Promise<Entry[]> => (await loadForExport()).entries;

export async function loadTurnKeys(): Promise<TurnKey[]> {
  const stored = (await read((table) => table.keys()))?.map((key): Entry => [key, undefined]);
  return withHeld(stored, () => true)
    .map(([key]) => key)
    .filter(isTurnKey);
}

export async function loadEntry(key: IDBValidKey): Promise<Entry> {
  return heldEntry(key) ?? [key, await read((table) => table.get(key))];
}

export async function loadSpan(span: Span): Promise<Turn[]> {
  const { conversation, from, until } = span;
  const stored = await read((table) => table.entries(turnsRange(conversation, from, until)));
  return turnsIn(withHeld(stored, (key) => isIn(key, span)));
}

export interface Latest {
  turns: Turn[];
  hasEarlier: boolean;
  /** The records among them that are damaged or from a newer version. They are left as they are. */
  unread: number;
  /** Whether storage could not be read, so that these are only the turns that this tab holds. */
  isPartial: boolean;
}

/** About the last `count` turns, at a cost that doesn't grow with the rest. */
export async function loadLatest(conversation: string, count: number): Promise<Latest> {
  const stored = await read(async (table) => {
    const before = await table.transact('readonly', async (store) => {
      const last = await store.openKeyCursor(turnsRange(conversation), 'prev');
      return (await last?.advance(count))?.key;
    });
    const range = before
      ? IDBKeyRange.bound(before, [conversation, Infinity], true)
      : turnsRange(conversation);
    return { entries: await table.entries(range), hasEarlier: before !== undefined };
  });
  const entries = withHeld(stored?.entries, (key) => isIn(key, { conversation }));
  const turns = turnsIn(entries);
  return {
    turns,
    hasEarlier: stored?.hasEarlier ?? false,
    unread: entries.length - turns.length,
    isPartial: !stored && problem() !== 'absent',
  };
}

export function saveTurn(turn: Turn): Promise<void> {
  return save(turn.conversation, [turnEntry(turn)]);
}

export function saveTitle(conversation: string, title: string): Promise<void> {
  return save(conversation, [titleEntry(conversation, title)]);
}

/**
 * Changes the turn as it is stored now, so that another tab's change to it is kept. Gives the
 * result, or nothing if the turn has been deleted.
 */
export async function changeTurn(
  turn: Turn,
  change: (now: Turn) => Turn,
): Promise<Turn | undefined> {
  const key = keyOf(turn);
  let changed: Turn | undefined = change(turn);
  const isWritten =
    !heldEntry(key) &&
    (await write(async (table) => {
      const now = turnFrom([key, await table.get(key)]);
      changed = now && change(now);
      if (changed) await table.commit({ puts: [turnEntry(changed)] });
    }));
  if (isWritten) tellOtherTabs({ type: 'changed', conversation: turn.conversation });
  else if (changed as Turn | undefined) await saveTurn(changed);
  return changed;
}

/** Gives all that it removed, for an undo, or nothing if storage would not let go of it. */
export async function remove(conversation: string): Promise<Entry[] | undefined> {
  const title = titleKey(conversation);
  let stored: Entry[] = [];
  const isRemoved = await deleting(async (table) => {
    const ranges = [turnsRange(conversation), IDBKeyRange.only(title)];
    stored = (await Promise.all(ranges.map((range) => table.entries(range)))).flat();
    if (stored.length > 0) await table.commit({ deletes: ranges });
  });
  if (!isRemoved) return undefined;
  const entries = withHeld(stored, (key) => key === title || isIn(key, { conversation }));
  release(entries.map(([key]) => key));
  tellOtherTabs({ type: 'changed', conversation });
  await saveHeld();
  return entries;
}
