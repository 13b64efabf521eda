/** Segment memory in IndexedDB: one record a segment, under its stamp. */
import { openDB, type IDBPDatabase } from 'idb';
import * as z from 'zod/mini';
import { sha256 } from '../models/sha256';
import { MEMORY_DATABASE } from './protocol';
import type { SegmentStore } from './segment-memory';

const VERSION = 1;
const STORE = 'segments';

const record = z.object({
  version: z.literal(VERSION),
  checksum: z.string(),
  states: z.instanceof(Float32Array),
});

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
    upgrade: (empty) => empty.createObjectStore(STORE),
    blocking: letGo,
    terminated: letGo,
  }));
}

/** Storage may be full, blocked or absent. That costs only the time to encode again. */
async function ifPossible<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

export function openSegmentStore(): SegmentStore {
  return {
    get: (stamp) =>
      ifPossible(async () => {
        const { checksum, states } = record.parse(await (await database()).get(STORE, stamp));
        return (await sha256(states)) === checksum ? states : undefined;
      }),
    set: (stamp, states) =>
      ifPossible(async () => {
        const checksum = await sha256(states);
        await (await database()).put(STORE, { version: VERSION, checksum, states }, stamp);
      }),
    keepOnly: (stamps) =>
      ifPossible(async () => {
        const { store, done } = (await database()).transaction(STORE, 'readwrite');
        const others = (await store.getAllKeys()).filter((key) => !stamps.has(key as string));
        await Promise.all([...others.map((key) => store.delete(key)), done]);
      }),
  };
}
