/** What storage won't take is held in this tab, is read as if it were stored, and is tried again. */
import { reading, storageStore, writing } from './database';
import type { Entry } from './records';
import type { Table } from './table';
import { tellOtherTabs, tellThisTab } from './tabs';

const RETRY_MS = 3000;

const held = new Map<string, Entry>();
let retry: ReturnType<typeof setTimeout> | undefined;
/** Whether a screen may be showing less than is stored. */
let hasMissedRead = false;

const nameOf = (key: IDBValidKey): string => JSON.stringify(key);

export const hasUnsaved = (): boolean => held.size > 0;
export const heldEntry = (key: IDBValidKey): Entry | undefined => held.get(nameOf(key));

export function release(keys: IDBValidKey[]): void {
  for (const key of keys) held.delete(nameOf(key));
}

export function withHeld(stored: Entry[] = [], wanted: (key: IDBValidKey) => boolean): Entry[] {
  if (held.size === 0) return stored;
  const own = [...held.values()].filter(([key]) => wanted(key));
  return [...stored.filter(([key]) => !held.has(nameOf(key))), ...own];
}

/** Gives whether storage is failing. */
function retryIfFailing(): boolean {
  if (storageStore.getState().problem !== 'failing') return false;
  retry ??= setTimeout(() => {
    retry = undefined;
    void flush();
  }, RETRY_MS);
  return true;
}

export async function read<Result>(
  action: (table: Table) => Promise<Result>,
): Promise<Result | undefined> {
  const found = await reading(async (table) => ({ result: await action(table) }));
  if (!found && retryIfFailing()) hasMissedRead = true;
  return found?.result;
}

/** Writes all that is held. `subject` is what `count` new entries among them belong to. */
async function flush(subject?: string, count = 0): Promise<void> {
  let waiting: Entry[] = [];
  const isWritten = await writing((table) => {
    waiting = [...held.values()];
    return table.commit({ puts: waiting });
  });
  if (isWritten) release(waiting.filter((each) => heldEntry(each[0]) === each).map(([key]) => key));
  else retryIfFailing();
  if (isWritten || count > 0)
    tellOtherTabs({ type: 'changed', conversation: waiting.length > count ? undefined : subject });
  if (isWritten && hasMissedRead) {
    hasMissedRead = false;
    tellThisTab({ type: 'changed' });
  }
}

export async function saveHeld(): Promise<void> {
  if (hasUnsaved()) await flush();
}

/** `subject` is the conversation, or the collection, that other tabs should read again. */
export function save(subject: string, entries: Entry[]): Promise<void> {
  for (const entry of entries) held.set(nameOf(entry[0]), entry);
  return flush(subject, entries.length);
}

/** Any write that succeeds shows that there may be room now for what is held. */
export async function write(action: (table: Table) => Promise<unknown>): Promise<boolean> {
  const isWritten = await writing(action);
  if (isWritten) await saveHeld();
  else retryIfFailing();
  return isWritten;
}

/** Gives whether the records are gone. Storage that is absent, or a newer version's, never had them. */
export async function deleting(action: (table: Table) => Promise<unknown>): Promise<boolean> {
  if (await writing(action)) return true;
  retryIfFailing();
  const { problem } = storageStore.getState();
  return problem === 'absent' || problem === 'newer';
}
