/** The worker's IndexedDB database. It holds only what can be worked out again. */
import { openDB, type IDBPDatabase } from 'idb';
import { MEMORY_DATABASE } from '../wire';

const VERSION = 2;
export const SEGMENTS = 'segments';
export const TUNINGS = 'tunings';

let opened: Promise<IDBPDatabase> | undefined;

/** The page deletes the database to make room or to forget, and it is then opened anew. */
function database(): Promise<IDBPDatabase> {
  const letGo = (): void => {
    void opened?.then((each) => {
      each.close();
    });
    opened = undefined;
  };
  return (opened ??= openDB(MEMORY_DATABASE, VERSION, {
    upgrade(older) {
      for (const store of [SEGMENTS, TUNINGS]) {
        if (!older.objectStoreNames.contains(store)) older.createObjectStore(store);
      }
    },
    blocking: letGo,
    terminated: letGo,
  }));
}

/** Storage may be full, blocked or absent. Then this gives nothing, which costs only time. */
export async function inMemoryDatabase<Result>(
  action: (database: IDBPDatabase) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await action(await database());
  } catch {
    return undefined;
  }
}
