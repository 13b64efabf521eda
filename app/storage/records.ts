/** The stored records and their keys. `docs/formats.md` describes them. */
import * as z from 'zod/mini';
import { WORDS } from '../../common/families';
import { FEELINGS, PAPER_GROUPS } from '../../common/labels';
import {
  lengthProblem,
  REPLY_SOURCES,
  TAKEN_AS,
  type Activity,
  type Place,
  type Reply,
  type Wishes,
} from '../../common/conversation';
import { PROMPTS } from '../../common/remote/endpoint';

export const VERSION = 1;
export const MAX_TITLE_CHARACTERS = 120;

/** A little short of the last moment that a `Date` holds, so that a month can be added to it. */
const time = z.number().check(z.minimum(0), z.maximum(8e15));
const text = z.string().check(
  z.refine((content) => lengthProblem(content) === undefined, {
    error: ({ input }) => lengthProblem(input as string),
  }),
);

const sent = z.object({
  url: z.url(),
  body: z.object({
    model: z.string(),
    messages: z.array(
      z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() }),
    ),
    stream: z.literal(true),
  }),
  prompt: z.enum(PROMPTS),
  omitted: z.number(),
});

/**
 * A field that a schema lacks is dropped on reading, so the compiler asks for each of them. A new
 * one must be `z.optional`, and then needs no migration.
 */
type Fields<Type> = Record<keyof Type, z.ZodMiniType> & Record<string, z.ZodMiniType>;

const place = z.object({
  path: z.string(),
  step: z.string(),
  done: z.array(z.string()),
  calm: z.number(),
  handBack: z.optional(z.enum(['when-calm', 'when-asked'])),
  isQuiet: z.optional(z.literal(true)),
} satisfies Fields<Place>);

const activity = z.object({
  name: z.string(),
  step: z.optional(z.string()),
  lists: z.optional(z.record(z.string(), z.array(z.string()))),
  isHinted: z.optional(z.literal(true)),
  took: z.optional(z.enum(TAKEN_AS)),
} satisfies Fields<Activity>);

const wishes = z.object({
  mode: z.optional(z.enum(['listen', 'think'])),
  noQuestions: z.optional(z.boolean()),
} satisfies Fields<Wishes>);

const reply = z.object({
  content: text,
  source: z.enum(REPLY_SOURCES),
  stopped: z.boolean(),
  place: z.optional(place),
  activity: z.optional(activity),
  offer: z.optional(z.string()),
  resource: z.optional(z.string()),
  wishes: z.optional(wishes),
  choices: z.optional(z.array(z.string())),
  heldFeelings: z.optional(z.record(z.enum(FEELINGS), z.number())),
  sent: z.optional(sent),
  cutShort: z.optional(z.literal(true)),
  interrupted: z.optional(z.literal(true)),
  paper: z.optional(z.object({ group: z.enum(PAPER_GROUPS) })),
} satisfies Fields<Omit<Reply, 'atALoss' | 'encodedTokens'>>);

export const turnSchema = z.object({
  id: z.string(),
  conversation: z.string(),
  sentAt: time,
  /** The minutes by which the person's clock was then ahead of UTC, so that travel moves no day. */
  utcOffset: z.optional(z.number().check(z.minimum(-1440), z.maximum(1440))),
  /** When it was last answered, corrected or edited. Of two copies, the later one stands. */
  changedAt: z.optional(time),
  content: text,
  feelings: z.optional(z.record(z.enum(FEELINGS), z.number())),
  /** The one or two feelings that the person chose in place of the guess. */
  corrected: z.optional(z.array(z.enum(WORDS)).check(z.minLength(1))),
  /** The last request that took it off the device, unless the reply is to that request. */
  sent: z.optional(sent),
  /** Absent while the message waits. */
  reply: z.optional(reply),
});

/** A person's message, and the reply to it. */
export type Turn = z.infer<typeof turnSchema>;
export type TurnKey = [conversation: string, sentAt: number, id: string];
/** A record as it is stored, which may be anything. */
export type Entry = [key: IDBValidKey, value: unknown];

const versioned = z.object({ version: z.number() });
const titleSchema = z.object({ version: z.literal(VERSION), title: z.string() });
const TITLE_PREFIX = 'title:';

/** Storage's own records, which no export has and no import may write. */
export const LOCK_KEY = 'own:lock';
export const SECRETS_KEY = 'own:secrets';
export const isOwnKey = (key: IDBValidKey): boolean => key === LOCK_KEY || key === SECRETS_KEY;

/** A damaged record may hold what JSON can't, and must not stop the others from being written out. */
export function jsonOfAny(value: unknown): string {
  try {
    return JSON.stringify(value ?? null);
  } catch {
    const seen = new WeakSet();
    return JSON.stringify(value, (_, part: unknown) => {
      if (typeof part === 'bigint') return String(part);
      if (typeof part !== 'object' || part === null) return part;
      return seen.has(part) ? '[circular]' : (seen.add(part), part);
    });
  }
}

export const keyOf = ({ conversation, sentAt, id }: Turn): TurnKey => [conversation, sentAt, id];
export const titleKey = (conversation: string): string => TITLE_PREFIX + conversation;
export const turnEntry = (turn: Turn): Entry => [keyOf(turn), { version: VERSION, ...turn }];
export const titleEntry = (conversation: string, title: string): Entry => [
  titleKey(conversation),
  { version: VERSION, title },
];

export function turnsRange(conversation: string, from = -Infinity, until = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([conversation, from], [conversation, until]);
}

export function isTurnKey(key: IDBValidKey): key is TurnKey {
  return Array.isArray(key) && typeof key[0] === 'string' && typeof key[1] === 'number';
}

export function isNewer(value: unknown): boolean {
  return (versioned.safeParse(value).data?.version ?? 0) > VERSION;
}

/** Gives nothing for a record that is damaged, from a newer version, or not a turn. */
export function turnFrom([key, value]: Entry): Turn | undefined {
  if (versioned.safeParse(value).data?.version !== VERSION) return undefined;
  const turn = turnSchema.safeParse(value).data;
  return turn && JSON.stringify(keyOf(turn)) === JSON.stringify(key) ? turn : undefined;
}

export function titleFrom([key, value]: Entry): [conversation: string, title: string] | undefined {
  if (typeof key !== 'string' || !key.startsWith(TITLE_PREFIX)) return undefined;
  const title = titleSchema.safeParse(value).data?.title;
  return title === undefined ? undefined : [key.slice(TITLE_PREFIX.length), title];
}

/** A member of a collection. Only its own kind knows the rest of its value. */
export const itemSchema = z.object({
  kind: z.string().check(z.regex(/^[\w-]+$/)),
  /** Of two copies, the later one stands. */
  changedAt: time,
  value: z.looseObject({ id: z.string() }),
});

export interface StoredItem {
  kind: string;
  changedAt: number;
  value: { id: string };
}

export const itemPrefix = (kind: string): string => `item:${kind}:`;
export const itemKey = (kind: string, id: string): string => itemPrefix(kind) + id;
export const itemEntry = (item: StoredItem): Entry => [
  itemKey(item.kind, item.value.id),
  { version: VERSION, ...item },
];

export function itemFrom([key, value]: Entry): z.infer<typeof itemSchema> | undefined {
  if (typeof key !== 'string' || versioned.safeParse(value).data?.version !== VERSION)
    return undefined;
  const item = itemSchema.safeParse(value).data;
  return item && itemKey(item.kind, item.value.id) === key ? item : undefined;
}
