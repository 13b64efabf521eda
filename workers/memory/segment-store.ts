/** Segment memory in IndexedDB: one record a segment, under its stamp. */
import * as z from 'zod/mini';
import { inMemoryDatabase, SEGMENTS } from './database';
import type { SegmentStore } from './segment-memory';

const VERSION = 2;

const record = z.object({
  version: z.literal(VERSION),
  checksum: z.number(),
  states: z.instanceof(Float32Array),
});

/**
 * FNV-1a by words, with a rotation so that high bits count too. It is to catch damage, for which
 * SHA-256 would take as long as all the rest of resuming.
 */
function checksumOf({ buffer, byteOffset, length }: Float32Array): number {
  const words = new Int32Array(buffer, byteOffset, length);
  let sum = length;
  for (let i = 0; i < length; i++)
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (words[i] ?? 0), 16777619);
  return sum;
}

export function openSegmentStore(): SegmentStore {
  return {
    get: (stamp) =>
      inMemoryDatabase(async (database) => {
        const { checksum, states } = record.parse(await database.get(SEGMENTS, stamp));
        return checksumOf(states) === checksum ? states : undefined;
      }),
    set: (stamp, states) =>
      inMemoryDatabase(async (database) => {
        const checksum = checksumOf(states);
        await database.put(SEGMENTS, { version: VERSION, checksum, states }, stamp);
      }),
    keepOnly: (stamps) =>
      inMemoryDatabase(async (database) => {
        const { store, done } = database.transaction(SEGMENTS, 'readwrite');
        const others = (await store.getAllKeys()).filter((key) => !stamps.has(key as string));
        await Promise.all([...others.map((key) => store.delete(key)), done]);
      }),
  };
}
