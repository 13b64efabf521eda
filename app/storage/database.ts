/** The transcripts' IndexedDB: one store of records, and what to do when it can't be written. */
import { deleteDB, openDB, type IDBPDatabase, type IDBPObjectStore } from 'idb';
import { createStore } from 'zustand/vanilla';
import { MEMORY_DATABASE, WEIGHT_CACHE } from '../../workers/wire';
import { SCOPE } from '../widget/embedding';
import { VERSION, type Entry } from './records';

export const DATABASE = `attune-transcripts${SCOPE}`;
const STORE = 'records';

export type Store<Mode extends IDBTransactionMode> = IDBPObjectStore<
  unknown,
  [typeof STORE],
  typeof STORE,
  Mode
>;

/** `crowded` is storage that was full, and has room for words again now that the caches are gone. */
export type StorageProblem = 'absent' | 'newer' | 'full' | 'crowded' | 'failing';

export const storageStore = createStore<{ problem: StorageProblem | undefined }>(() => ({
  problem: undefined,
}));

let opened: Promise<IDBPDatabase | undefined> | undefined;

const isNamed = (error: unknown, name: string): boolean =>
  error instanceof Error && error.name === name;

async function open(): Promise<IDBPDatabase | undefined> {
  try {
    const database: IDBPDatabase = await openDB(DATABASE, VERSION, {
      upgrade: (empty) => empty.createObjectStore(STORE),
      // Another tab wants to upgrade it, or to erase it.
      blocking: () => {
        database.close();
        opened = undefined;
      },
      terminated: () => (opened = undefined),
    });
    return database;
  } catch (error) {
    const full = isNamed(error, 'QuotaExceededError');
    storageStore.setState({
      problem: full ? 'full' : isNamed(error, 'VersionError') ? 'newer' : 'absent',
    });
    if (full) opened = undefined;
    return undefined;
  }
}

/** Closes it for the rest of this visit. */
export async function closeDatabase(): Promise<void> {
  const last = opened;
  opened = Promise.resolve(undefined);
  (await last)?.close();
}

/** Goes on as a browser with no IndexedDB would. */
export function keepNothing(): void {
  void closeDatabase();
  storageStore.setState({ problem: 'absent' });
}

/** Gives nothing where there is no database, or it fails. */
export async function reading<Result>(
  action: (store: Store<'readonly'>) => Promise<Result>,
): Promise<Result | undefined> {
  const database = await (opened ??= open());
  if (!database) return undefined;
  try {
    const { store, done } = database.transaction(STORE);
    return (await Promise.all([action(store), done]))[0];
  } catch {
    opened = undefined;
    storageStore.setState({ problem: 'failing' });
    return undefined;
  }
}

export async function entriesIn(
  store: Store<'readonly' | 'readwrite'>,
  range?: IDBKeyRange,
): Promise<Entry[]> {
  const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return keys.map((key, index) => [key, values[index]]);
}

export const dropMemory = (): Promise<void> => deleteDB(MEMORY_DATABASE);

/** A deleted cache keeps its room while the worker has it open, so it is emptied instead. */
async function dropWeights(): Promise<void> {
  const cache = await caches.open(WEIGHT_CACHE);
  await Promise.all((await cache.keys()).map((request) => cache.delete(request)));
}

/** What can be made or fetched again, the cheapest first. */
const CACHES = [dropMemory, dropWeights];
/** A frozen tab can hold up a deletion for ever, and the words can't wait for that. */
const DROP_PATIENCE_MS = 3000;

async function commit(
  database: IDBPDatabase,
  action: (store: Store<'readwrite'>) => Promise<unknown>,
): Promise<void> {
  // Strict, so that what has been shown as sent outlasts a loss of power too.
  const transaction = database.transaction(STORE, 'readwrite', { durability: 'strict' });
  const failed = transaction.done.then(
    () => false,
    () => true,
  );
  try {
    await action(transaction.store);
  } catch (error) {
    if (!transaction.error && !isNamed(error, 'AbortError')) transaction.abort();
    await failed;
    throw transaction.error ?? error;
  }
  await transaction.done;
}

/** All of `action`'s changes are made, or none. It may be run again. Gives whether they were. */
export async function writing(
  action: (store: Store<'readwrite'>) => Promise<unknown>,
): Promise<boolean> {
  for (const drop of [...CACHES, undefined]) {
    const database = await (opened ??= open());
    if (!database) return false;
    try {
      await commit(database, action);
      const { problem } = storageStore.getState();
      if (drop !== CACHES[0]) storageStore.setState({ problem: 'crowded' });
      else if (problem !== 'crowded') storageStore.setState({ problem: undefined });
      return true;
    } catch (error) {
      if (!isNamed(error, 'QuotaExceededError')) break;
      if (!drop) {
        storageStore.setState({ problem: 'full' });
        return false;
      }
      const patience = new Promise((resolve) => setTimeout(resolve, DROP_PATIENCE_MS));
      await Promise.race([drop().catch(() => undefined), patience]);
    }
  }
  // Safari drops connections without a word, so the next try opens another.
  opened = undefined;
  storageStore.setState({ problem: 'failing' });
  return false;
}
