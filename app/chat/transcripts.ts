/** Transcripts in IndexedDB: one record a turn, so that a write never touches another message. */
import { clear, createStore, get, promisifyRequest, set } from 'idb-keyval';
import * as z from 'zod/mini';
import { FEELINGS } from '../../models/labels';
import { REPLY_SOURCES } from '../../workers/protocol';

const VERSION = 1;
const CURRENT = 'current';

const turnRecord = z.object({
  id: z.string(),
  conversation: z.string(),
  sentAt: z.number(),
  content: z.string(),
  feelings: z.optional(z.record(z.enum(FEELINGS), z.number())),
  /** The one or two feelings that the person chose in place of the guess. */
  corrected: z.optional(z.array(z.enum(FEELINGS))),
  /** Absent while the message waits. One that was stopped has no content. */
  reply: z.optional(
    z.object({
      content: z.string(),
      source: z.enum(REPLY_SOURCES),
      stopped: z.boolean(),
      place: z.optional(
        z.object({
          path: z.string(),
          step: z.string(),
          done: z.array(z.string()),
          calm: z.number(),
        }),
      ),
    }),
  ),
});

const bookmarkRecord = z.object({ conversation: z.string(), previous: z.optional(z.string()) });
const versioned = z.object({ version: z.literal(VERSION) });

/** A person's message, and the reply to it. */
export type Turn = z.infer<typeof turnRecord>;
/** The conversation that is open, and the one before it. */
export type Bookmark = z.infer<typeof bookmarkRecord>;

const store = createStore('attune-transcripts', 'records');

function parse<Value>(schema: z.ZodMiniType<Value>, record: unknown): Value | undefined {
  return versioned.safeParse(record).success ? schema.safeParse(record).data : undefined;
}

export async function loadBookmark(): Promise<Bookmark | undefined> {
  return parse(bookmarkRecord, await get(CURRENT, store));
}

export async function saveBookmark(bookmark: Bookmark): Promise<void> {
  await set(CURRENT, { version: VERSION, ...bookmark }, store);
}

/** Records that are damaged, or from a newer version, are counted and left as they are. */
export async function loadTurns(conversation: string): Promise<{ turns: Turn[]; unread: number }> {
  const range = IDBKeyRange.bound([conversation], [conversation, Infinity]);
  const records = await store('readonly', (all) => promisifyRequest<unknown[]>(all.getAll(range)));
  const turns = records.flatMap((record) => parse(turnRecord, record) ?? []);
  return { turns, unread: records.length - turns.length };
}

export function eraseAll(): Promise<void> {
  return clear(store);
}

export async function saveTurn(turn: Turn): Promise<void> {
  await set([turn.conversation, turn.sentAt, turn.id], { version: VERSION, ...turn }, store);
}
