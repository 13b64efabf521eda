/** Segment memory in IndexedDB: one record a segment, under its stamp. */
import { createStore, delMany, get, keys, set } from 'idb-keyval';
import * as z from 'zod/mini';
import { sha256 } from '../models/sha256';
import type { SegmentStore } from './segment-memory';

const VERSION = 1;

const record = z.object({
  version: z.literal(VERSION),
  checksum: z.string(),
  states: z.instanceof(Float32Array),
});

/** Storage may be full, blocked or absent. That costs only the time to encode again. */
async function ifPossible<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

export function openSegmentStore(): SegmentStore {
  const store = createStore('attune-memory', 'segments');
  return {
    get: (stamp) =>
      ifPossible(async () => {
        const { checksum, states } = record.parse(await get(stamp, store));
        return (await sha256(states)) === checksum ? states : undefined;
      }),
    set: (stamp, states) =>
      ifPossible(async () => {
        await set(stamp, { version: VERSION, checksum: await sha256(states), states }, store);
      }),
    keepOnly: (stamps) =>
      ifPossible(async () => {
        const others = (await keys<string>(store)).filter((stamp) => !stamps.has(stamp));
        await delMany(others, store);
      }),
  };
}
