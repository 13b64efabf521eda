/** Keeps stored segment memory to the few conversations last used, by an index that is stored with it. */
import * as z from 'zod/mini';
import type { States } from '../../models/listener/segments';

/** Keeps bytes between visits. It may lose any of them, and never fails. */
export interface SegmentStore {
  get(key: string): Promise<States | undefined>;
  set(key: string, bytes: States): Promise<void>;
  keepOnly(keys: ReadonlySet<string>): Promise<void>;
}

export const MOST_CONVERSATIONS = 3;
/** The conversation in hand is kept whatever its size. That is 190 MB at most, with the large listener. */
export const MOST_BYTES = 200e6;

const INDEX_KEY = 'index';

const entry = z.object({ conversation: z.string(), keys: z.array(z.string()), bytes: z.number() });
/** The entries are in order of use, latest first. */
const index = z.object({ basis: z.string(), entries: z.array(entry) });

type Entry = z.infer<typeof entry>;
type Index = z.infer<typeof index>;

/** The store has checked the bytes, so they are JSON that was written here. */
async function readIndex(store: SegmentStore): Promise<Index | undefined> {
  const bytes = await store.get(INDEX_KEY);
  return bytes && index.safeParse(JSON.parse(new TextDecoder().decode(bytes))).data;
}

/** Deletes whatever it doesn't list. */
async function writeIndex(store: SegmentStore, written: Index): Promise<void> {
  await store.keepOnly(new Set([INDEX_KEY, ...written.entries.flatMap(({ keys }) => keys)]));
  await store.set(INDEX_KEY, new TextEncoder().encode(JSON.stringify(written)));
}

/**
 * `basis` stands for the weights and the notes. Every segment was read over the notes, so when one is
 * changed or deleted, all conversations' memory goes.
 */
export async function dropOtherBases(store: SegmentStore, basis: string): Promise<void> {
  if ((await readIndex(store))?.basis !== basis) await writeIndex(store, { basis, entries: [] });
}

/** Replaces a conversation's entry, and deletes the memory of those that are now over the cap. */
export async function markUsed(store: SegmentStore, basis: string, used: Entry): Promise<void> {
  const found = await readIndex(store);
  // Another tab has changed the notes meanwhile, or all memory has been forgotten.
  if (found?.basis !== basis) return found ? writeIndex(store, found) : store.keepOnly(new Set());

  const entries = [used];
  let { bytes } = used;
  for (const other of found.entries) {
    if (other.conversation === used.conversation) continue;
    bytes += other.bytes;
    if (entries.length < MOST_CONVERSATIONS && bytes <= MOST_BYTES) entries.push(other);
  }
  return writeIndex(store, { basis, entries });
}
