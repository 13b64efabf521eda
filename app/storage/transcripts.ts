/**
 * Reads and writes records. A turn is one record, so a write never touches another message. What
 * storage won't take is held here, is read as if it were stored, and goes with the next write.
 */
import { entriesIn, reading, storageStore, writing, type Store } from './database';
import { isTurnKey, keyOf, titleEntry, titleKey, turnEntry, turnFrom, turnsRange } from './records';
import type { Entry, Turn, TurnKey } from './records';
import { tellOtherTabs } from './tabs';

const unsaved = new Map<string, Entry>();

const nameOf = (key: IDBValidKey): string => JSON.stringify(key);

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

const rangeOf = (span: Span): IDBKeyRange => turnsRange(span.conversation, span.from, span.until);

function withUnsaved(stored: Entry[] = [], wanted: (key: IDBValidKey) => boolean): Entry[] {
  if (unsaved.size === 0) return stored;
  const held = [...unsaved.values()].filter(([key]) => wanted(key));
  return [...stored.filter(([key]) => !unsaved.has(nameOf(key))), ...held];
}

export function turnsIn(entries: Entry[]): Turn[] {
  return entries.flatMap((entry) => turnFrom(entry) ?? []).sort((a, b) => a.sentAt - b.sentAt);
}

export const hasUnsaved = (): boolean => unsaved.size > 0;

export async function loadEverything({ isWhole = false } = {}): Promise<Entry[]> {
  const stored = await reading(entriesIn);
  // An export that lacked what is stored would pass for a whole one.
  if (!stored && isWhole && storageStore.getState().problem === 'failing')
    throw new Error(
      'This browser would not let Attune read what it has stored. Reload, and try again.',
    );
  return withUnsaved(stored, () => true);
}

export async function loadTurnKeys(): Promise<TurnKey[]> {
  const keys = (await reading((store) => store.getAllKeys())) ?? [];
  const entries = withUnsaved(
    keys.map((key) => [key, undefined]),
    () => true,
  );
  return entries.map(([key]) => key).filter(isTurnKey);
}

export async function loadEntry(key: IDBValidKey): Promise<Entry> {
  return unsaved.get(nameOf(key)) ?? [key, await reading<unknown>((store) => store.get(key))];
}

export async function loadSpan(span: Span): Promise<Turn[]> {
  const stored = await reading((store) => entriesIn(store, rangeOf(span)));
  return turnsIn(withUnsaved(stored, (key) => isIn(key, span)));
}

export interface Latest {
  turns: Turn[];
  hasEarlier: boolean;
  /** The records among them that are damaged or from a newer version. They are left as they are. */
  unread: number;
}

/** About the last `count` turns, at a cost that doesn't grow with the rest. */
export async function loadLatest(conversation: string, count: number): Promise<Latest> {
  const stored = await reading(async (store) => {
    const last = await store.openKeyCursor(turnsRange(conversation), 'prev');
    const before = (await last?.advance(count))?.key;
    const range = before
      ? IDBKeyRange.bound(before, [conversation, Infinity], true)
      : turnsRange(conversation);
    return { entries: await entriesIn(store, range), hasEarlier: before !== undefined };
  });
  const entries = withUnsaved(stored?.entries, (key) => isIn(key, { conversation }));
  const turns = turnsIn(entries);
  return { turns, hasEarlier: stored?.hasEarlier ?? false, unread: entries.length - turns.length };
}

export function putAll(store: Store<'readwrite'>, entries: Entry[]): Promise<unknown> {
  return Promise.all(entries.map(([key, value]) => store.put(value, key)));
}

/** Any write that succeeds shows that there may be room now for what is held here. */
export async function write(
  action: (store: Store<'readwrite'>) => Promise<unknown>,
): Promise<boolean> {
  const isWritten = await writing(action);
  if (isWritten) await saveHeld();
  return isWritten;
}

export async function saveHeld(): Promise<void> {
  if (hasUnsaved()) await save('', []);
}

export async function save(conversation: string, entries: Entry[]): Promise<void> {
  for (const entry of entries) unsaved.set(nameOf(entry[0]), entry);
  const waiting = [...unsaved];
  const isWritten = await writing((store) =>
    putAll(
      store,
      waiting.map(([, entry]) => entry),
    ),
  );
  for (const [name, entry] of waiting)
    if (isWritten && unsaved.get(name) === entry) unsaved.delete(name);
  tellOtherTabs({
    type: 'changed',
    conversation: waiting.length > entries.length ? undefined : conversation,
  });
}

export function saveTurn(turn: Turn): Promise<void> {
  return save(turn.conversation, [turnEntry(turn)]);
}

export function saveTitle(conversation: string, title: string): Promise<void> {
  return save(conversation, [titleEntry(conversation, title)]);
}

/**
 * Changes the turn as it is stored now, in one transaction, so that another tab's change to it is
 * kept. Gives the result, or nothing if the turn has been deleted.
 */
export async function changeTurn(
  turn: Turn,
  change: (now: Turn) => Turn,
): Promise<Turn | undefined> {
  const key = keyOf(turn);
  let changed: Turn | undefined = change(turn);
  const isWritten =
    !unsaved.has(nameOf(key)) &&
    (await write(async (store) => {
      const now = turnFrom([key, await store.get(key)]);
      changed = now && change(now);
      if (changed) await putAll(store, [turnEntry(changed)]);
    }));
  if (isWritten) tellOtherTabs({ type: 'changed', conversation: turn.conversation });
  else if (changed as Turn | undefined) await saveTurn(changed);
  return changed;
}

/** Gives all that it removed, for an undo, or nothing if storage would not let go of it. */
export async function remove(conversation: string): Promise<Entry[] | undefined> {
  const title = titleKey(conversation);
  let stored: Entry[] = [];
  const isRemoved = await writing(async (store) => {
    const ranges = [turnsRange(conversation), IDBKeyRange.only(title)];
    stored = (await Promise.all(ranges.map((range) => entriesIn(store, range)))).flat();
    await Promise.all(ranges.map((range) => store.delete(range)));
  });
  const count = (store: Store<'readonly'>): Promise<number> =>
    store.count(turnsRange(conversation));
  if (!isRemoved && ((await reading(count)) ?? storageStore.getState().problem === 'failing'))
    return undefined;
  const entries = withUnsaved(stored, (key) => key === title || isIn(key, { conversation }));
  for (const [key] of entries) unsaved.delete(nameOf(key));
  tellOtherTabs({ type: 'changed', conversation });
  await saveHeld();
  return entries;
}

export async function loadPrefixed(prefix: string): Promise<Entry[]> {
  const stored = await reading((store) =>
    entriesIn(store, IDBKeyRange.bound(prefix, `${prefix}\uffff`)),
  );
  return withUnsaved(stored, (key) => typeof key === 'string' && key.startsWith(prefix));
}

/** Gives whether storage let go of them. */
export async function deleteEntries(subject: string, keys: string[]): Promise<boolean> {
  const isDeleted = await writing((store) => Promise.all(keys.map((key) => store.delete(key))));
  if (!isDeleted && storageStore.getState().problem !== 'absent') return false;
  for (const key of keys) unsaved.delete(nameOf(key));
  tellOtherTabs({ type: 'changed', conversation: subject });
  return true;
}
