/** The worker's plain keys and values. They hold only what can be worked out again. */
import { createStore, type UseStore } from 'idb-keyval';

/** Storage may be full, blocked or absent. An action then gives nothing, which costs only time. */
export type InStore = <Result>(
  action: (store: UseStore) => Promise<Result>,
) => Promise<Result | undefined>;

export function keyValueStore(databaseName: string, storeName: string): InStore {
  let connected: UseStore | undefined;

  // The page deletes the database to make room or to erase, and an open connection would block that.
  const use: UseStore = (mode, callback) =>
    (connected ??= createStore(databaseName, storeName))(mode, (store) => {
      const { db } = store.transaction;
      db.onversionchange = () => {
        db.close();
        connected = undefined;
      };
      return callback(store);
    });

  return async (action) => {
    try {
      return await action(use);
    } catch {
      connected = undefined;
      return undefined;
    }
  };
}
