/** Segment memory in IndexedDB: arrays of numbers under their cache keys. */
import { delMany, get, keys, set } from 'idb-keyval';
import * as z from 'zod/mini';
import { MEMORY_DATABASE } from '../wire';
import { keyValueStore } from './database';

const VERSION = 3;
const inStore = keyValueStore(MEMORY_DATABASE, 'segments');

const record = z.object({
  version: z.literal(VERSION),
  checksum: z.number(),
  bytes: z.instanceof(ArrayBuffer),
});

/** It may lose any array, and never fails. A damaged one counts as missing. */
export interface ArrayStore<Values> {
  get(key: string): Promise<Values | undefined>;
  set(key: string, values: Values): Promise<void>;
  delete(keys: Iterable<string>): Promise<void>;
  /** Deletes all the others, whatever their type. */
  keepOnly(keys: ReadonlySet<string>): Promise<void>;
}

/**
 * FNV-1a by words, with a rotation so that high bits count too. It is to catch damage, for which
 * SHA-256 would take as long as all the rest of resuming.
 */
function checksumOf(bytes: ArrayBuffer): number {
  const words = new Int32Array(bytes, 0, bytes.byteLength >> 2);
  let sum = bytes.byteLength;
  for (const parts of [words, new Uint8Array(bytes, words.byteLength)])
    for (let i = 0; i < parts.length; i++)
      sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (parts[i] ?? 0), 16777619);
  return sum;
}

export function openArrayStore<Values extends ArrayBufferView>(
  Type: new (bytes: ArrayBuffer) => Values,
): ArrayStore<Values> {
  return {
    async get(key) {
      const found = record.safeParse(await inStore((store) => get<unknown>(key, store))).data;
      return found && checksumOf(found.bytes) === found.checksum
        ? new Type(found.bytes)
        : undefined;
    },
    set(key, { buffer, byteOffset, byteLength }) {
      const bytes = new Uint8Array(buffer, byteOffset, byteLength).slice().buffer;
      const value = { version: VERSION, checksum: checksumOf(bytes), bytes };
      return inStore((store) => set(key, value, store));
    },
    delete: (unwanted) => inStore((store) => delMany([...unwanted], store)),
    keepOnly: (wanted) =>
      inStore(async (store) => {
        const others = (await keys<string>(store)).filter((key) => !wanted.has(key));
        if (others.length > 0) await delMany(others, store);
      }),
  };
}

export const openSegmentStore = (): ArrayStore<Float32Array<ArrayBuffer>> =>
  openArrayStore<Float32Array<ArrayBuffer>>(Float32Array);
