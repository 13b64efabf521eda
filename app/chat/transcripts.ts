/** Transcripts in IndexedDB: one record a turn, so that a write never touches another message. */
import { createStore, get, promisifyRequest, set } from 'idb-keyval';
import * as z from 'zod/mini';
import { FEELINGS } from '../../models/labels';

const VERSION = 1;
const CURRENT = 'current';

const turnRecord = z.object({
  id: z.string(),
  conversation: z.string(),
  sentAt: z.number(),
  content: z.string(),
  feelings: z.optional(z.record(z.enum(FEELINGS), z.number())),
  /** Absent while the message waits. One that was stopped has what had been written, if anything. */
  reply: z.optional(
    z.object({ content: z.string(), source: z.enum(['local', 'script']), stopped: z.boolean() }),
  ),
});

const placeRecord = z.object({ conversation: z.string(), previous: z.optional(z.string()) });
const versioned = z.object({ version: z.literal(VERSION) });

/** A person's message, and the reply to it. */
export type Turn = z.infer<typeof turnRecord>;
/** The conversation that is open, and the one before it. */
export type Place = z.infer<typeof placeRecord>;

const store = createStore('attune-transcripts', 'records');

function parse<Value>(schema: z.ZodMiniType<Value>, record: unknown): Value | undefined {
  return versioned.safeParse(record).success ? schema.safeParse(record).data : undefined;
}

export async function loadPlace(): Promise<Place | undefined> {
  return parse(placeRecord, await get(CURRENT, store));
}

export async function savePlace(place: Place): Promise<void> {
  await set(CURRENT, { version: VERSION, ...place }, store);
}

/** Records that are damaged, or from a newer version, are counted and left as they are. */
export async function loadTurns(conversation: string): Promise<{ turns: Turn[]; unread: number }> {
  const range = IDBKeyRange.bound([conversation], [conversation, Infinity]);
  const records = await store('readonly', (all) => promisifyRequest<unknown[]>(all.getAll(range)));
  const turns = records.flatMap((record) => parse(turnRecord, record) ?? []);
  return { turns, unread: records.length - turns.length };
}

export async function saveTurn(turn: Turn): Promise<void> {
  await set([turn.conversation, turn.sentAt, turn.id], { version: VERSION, ...turn }, store);
}
