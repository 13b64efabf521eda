/** The export format, which holds all that is stored of the conversations. */
import * as z from 'zod/mini';
import {
  itemFrom,
  itemSchema,
  jsonOfAny,
  titleFrom,
  turnFrom,
  turnSchema,
  type Entry,
  type Turn,
} from './records';

export const FORMAT = 'attune-export';
export const ARCHIVE_VERSION = 2;

const keyPart = z.union([z.string(), z.number()]);

export const archiveSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(ARCHIVE_VERSION),
  exportedAt: z.string(),
  /** Set if storage could not be read, so that it has only what the tab held. */
  incomplete: z.optional(z.literal(true)),
  conversations: z.array(
    z.object({
      id: z.string(),
      title: z.optional(z.string()),
      turns: z.array(z.omit(turnSchema, { conversation: true })),
    }),
  ),
  /** The members of every collection. */
  items: z.array(itemSchema),
  /** The records that are damaged or from a newer version, as they were found. */
  unread: z.array(
    z.object({ key: z.union([keyPart, z.array(keyPart)]), value: z.optional(z.unknown()) }),
  ),
});

export type Archive = z.infer<typeof archiveSchema>;
type Unread = Archive['unread'][number];

function asJson([key, value]: Entry): Unread {
  const isPlain = (part: unknown): boolean => typeof part === 'string' || Number.isFinite(part);
  const plainKey = [key].flat().every(isPlain) ? key : `unread:${JSON.stringify(key)}`;
  return JSON.parse(jsonOfAny({ key: plainKey, value })) as Unread;
}

export function archiveOf(entries: Entry[], exportedAt: Date): Archive {
  const conversations = new Map<string, Archive['conversations'][number]>();
  const conversationFor = (id: string): Archive['conversations'][number] => {
    const found = conversations.get(id) ?? { id, title: undefined, turns: [] };
    conversations.set(id, found);
    return found;
  };
  const items: Archive['items'] = [];
  const unread: Unread[] = [];
  for (const entry of entries) {
    const [turn, title, item] = [turnFrom(entry), titleFrom(entry), itemFrom(entry)];
    if (turn) {
      const { conversation, ...rest } = turn;
      conversationFor(conversation).turns.push(rest);
    } else if (title) conversationFor(title[0]).title = title[1];
    else if (item) items.push(item);
    else unread.push(asJson(entry));
  }
  for (const { turns } of conversations.values()) turns.sort((a, b) => a.sentAt - b.sentAt);
  const startOf = ({ turns }: Archive['conversations'][number]): number => turns[0]?.sentAt ?? 0;
  return {
    format: FORMAT,
    version: ARCHIVE_VERSION,
    exportedAt: exportedAt.toISOString(),
    conversations: [...conversations.values()].sort((a, b) => startOf(a) - startOf(b)),
    items,
    unread,
  };
}

export function turnsOf({ id, turns }: Archive['conversations'][number]): Turn[] {
  return turns.map((turn) => ({ ...turn, conversation: id }));
}
