/** Reading and writing that outlast a passing failure, and make room when storage is full. */
import { deleteDB } from 'idb';
import pLimit from 'p-limit';
import { createStore } from 'zustand/vanilla';
import { InputError } from '../../common/errors';
import { MEMORY_DATABASE, WEIGHT_CACHE } from '../../workers/wire';
import { closeDatabase, connect, disconnect, lockStore } from './connection';
import { exclusively } from './opening';
import type { Table } from './table';

export { closeDatabase };
export { DATABASE } from './opening';

/** `crowded` is storage that was full, and has room for words again now that the caches are gone. */
export type StorageProblem = 'absent' | 'newer' | 'full' | 'crowded' | 'failing';

export const storageStore = createStore<{ problem: StorageProblem | undefined }>(() => ({
  problem: undefined,
}));

/** Goes on as a browser with no IndexedDB would. */
export function keepNothing(): void {
  void closeDatabase();
  storageStore.setState({ problem: 'absent' });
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
/** The waits before each further try. */
const PAUSES_MS = [0, 50, 250];

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

let hasConnected = false;

function problemOf(error: unknown): StorageProblem {
  const name = error instanceof Error && error.name;
  if (name === 'QuotaExceededError') return 'full';
  if (name === 'VersionError') return 'newer';
  const isDenied = name === 'SecurityError' || !('indexedDB' in globalThis && 'locks' in navigator);
  return isDenied && !hasConnected ? 'absent' : 'failing';
}

/** Safari drops connections without a word, so each further try has a new one. */
async function withRetries<Result>(
  action: (table: Table) => Promise<Result>,
): Promise<{ result: Result } | undefined> {
  const [drops, pauses] = [[...CACHES], [...PAUSES_MS]];
  for (;;) {
    let table: Table | undefined;
    try {
      table = await connect();
      if (!table) return undefined;
      hasConnected = true;
      const result = await action(table);
      if (drops.length < CACHES.length) storageStore.setState({ problem: 'crowded' });
      return { result };
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (table) disconnect(table);
      const problem = problemOf(error);
      const drop = problem === 'full' ? drops.shift() : undefined;
      const pause = problem === 'failing' ? pauses.shift() : undefined;
      if (drop) await Promise.race([drop().catch(() => undefined), sleep(DROP_PATIENCE_MS)]);
      else if (pause !== undefined) await sleep(pause);
      else {
        // Where there is no storage, there is no lock either.
        if (problem === 'absent') lockStore.setState({ status: 'none' });
        storageStore.setState({ problem });
        return undefined;
      }
    }
  }
}

const inOrder = pLimit(1);

/** Sees every write that this tab began before it. Gives nothing if storage is absent, or fails. */
export async function reading<Result>(
  action: (table: Table) => Promise<Result>,
): Promise<Result | undefined> {
  await inOrder(() => undefined);
  return (await withRetries(action))?.result;
}

/**
 * No tab writes between `action`'s reads and its commit. It may be run again, unless it throws an
 * `InputError`. Gives whether it succeeded.
 */
export function writing(action: (table: Table) => Promise<unknown>): Promise<boolean> {
  return inOrder(async () => {
    if (!(await withRetries((table) => exclusively(() => action(table))))) return false;
    if (storageStore.getState().problem !== 'crowded')
      storageStore.setState({ problem: undefined });
    return true;
  });
}
