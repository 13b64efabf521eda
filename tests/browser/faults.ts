/** Makes chosen IndexedDB calls fail, as SQLite's tests do with its I/O. */

const CALLS = [
  [IDBFactory, ['open', 'databases', 'deleteDatabase']],
  [IDBDatabase, ['transaction']],
  [IDBObjectStore, ['get', 'getAll', 'getAllKeys', 'openKeyCursor', 'put', 'delete', 'clear']],
];

/**
 * `wayAt` is given each call's number, and says how it fails: `throw`, `abort` for its transaction
 * to be aborted after it, or nothing. Gives the function that ends this and counts the calls.
 */
export function injectFaults(wayAt) {
  let calls = 0;
  const restores = CALLS.flatMap(([{ prototype }, names]) =>
    names.map((name) => {
      const real = prototype[name];
      prototype[name] = function (...args) {
        const way = wayAt(calls++);
        if (way === 'abort' && this instanceof IDBObjectStore) {
          const request = real.apply(this, args);
          this.transaction.abort();
          return request;
        }
        if (way)
          throw new DOMException('Connection to Indexed Database server lost', 'UnknownError');
        return real.apply(this, args);
      };
      return () => (prototype[name] = real);
    }),
  );
  return () => {
    for (const restore of restores) restore();
    return calls;
  };
}

/** Storage's waits between tries take no time. Gives the function that ends this. */
export function skipPauses() {
  const real = globalThis.setTimeout;
  globalThis.setTimeout = (action, ms) => (ms <= 250 ? queueMicrotask(action) : real(action, ms));
  return () => (globalThis.setTimeout = real);
}
