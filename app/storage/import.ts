/** Brings an export back in: all of it or none, and nothing twice. */
import * as z from 'zod/mini';
import { InputError } from '../../common/errors';
import { ARCHIVE_VERSION, archiveSchema, FORMAT, turnsOf, type Archive } from './archive';
import { entriesIn, storageStore } from './database';
import { KINDS } from './kinds';
import {
  isNewer,
  itemEntry,
  itemFrom,
  titleEntry,
  turnEntry,
  turnFrom,
  type Entry,
  type Turn,
} from './records';
import { tellOtherTabs } from './tabs';
import { hasUnsaved, putAll, write } from './transcripts';

export const MAX_IMPORT_MB = 200;

const header = z.object({ format: z.literal(FORMAT), version: z.optional(z.unknown()) });

/** UTF-16 shows by its mark, or by the zero beside the first brace. What isn't UTF-8 is Windows'. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    if (/[^\p{ASCII}\ufffd]/u.test(new TextDecoder().decode(bytes)))
      throw new InputError('The file is damaged: part of it is no longer valid UTF-8.');
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

function parseJson(text: string): unknown {
  if (text.trim() === '') throw new InputError('The file is empty.');
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(
      text.slice(0, 500).includes(FORMAT)
        ? 'The file is damaged or cut short: it is no longer valid JSON.'
        : 'The file is not JSON. Only the JSON export can be imported.',
    );
  }
}

function whereIn([list, index, field, turn, ...rest]: PropertyKey[]): string {
  if (list !== 'conversations' || typeof index !== 'number') return `"${String(list)}"`;
  const inner = field === 'turns' && typeof turn === 'number';
  const name = (inner ? rest : [field ?? '']).map(String).join('.');
  return `${name ? `"${name}" in ` : ''}${inner ? `message ${turn + 1} of ` : ''}conversation ${index + 1}`;
}

/** A kind that this version doesn't know is taken as it is, for the version that does. */
function checkItems(archive: Archive): Archive {
  for (const [index, { kind, value }] of archive.items.entries()) {
    const issue = KINDS.find((each) => each.kind === kind)?.schema.safeParse(value).error
      ?.issues[0];
    if (!issue) continue;
    const where = `"${issue.path.join('.')}" in item ${index + 1} (${kind})`;
    throw new InputError(`The file is damaged: ${where} is missing or wrong.`);
  }
  return archive;
}

export async function readArchive(file: Blob): Promise<Archive> {
  if (file.size > MAX_IMPORT_MB * 1e6) {
    throw new InputError(
      `The file has ${Math.ceil(file.size / 1e6)} MB, and the limit is ${MAX_IMPORT_MB}.`,
    );
  }
  const json = parseJson(decode(new Uint8Array(await file.arrayBuffer())));
  const { format, version } = header.safeParse(json).data ?? {};
  if (!format) throw new InputError('The file is JSON, but not an export from Attune.');
  if (typeof version === 'number' && version > ARCHIVE_VERSION) {
    throw new InputError(
      `The file is from a newer Attune, in format ${version}. Update this one first.`,
    );
  }
  // Version 1 had no collections.
  const current = version === 1 ? { ...(json as object), version: 2, items: [] } : json;
  const parsed = archiveSchema.safeParse(current);
  if (parsed.success) return checkItems(parsed.data);
  throw new InputError(
    `The file is damaged: ${whereIn(parsed.error.issues[0]?.path ?? [])} is missing or wrong.`,
  );
}

export interface Imported {
  added: number;
  updated: number;
  /** The messages that were here already. */
  known: number;
}

const changedAt = (turn: Turn): number => turn.changedAt ?? 0;

/** The records to write, given those that are stored. */
function merged(archive: Archive, stored: Entry[]): { writes: Entry[]; imported: Imported } {
  const held = new Map(stored.map((entry) => [JSON.stringify(entry[0]), entry]));
  const heldFor = ([key]: Entry): Entry | undefined => held.get(JSON.stringify(key));
  const writes: Entry[] = [];
  const put = (entry: Entry): void => {
    held.set(JSON.stringify(entry[0]), entry);
    writes.push(entry);
  };

  const imported = { added: 0, updated: 0, known: 0 };
  for (const turn of archive.conversations.flatMap(turnsOf)) {
    const entry = turnEntry(turn);
    const here = heldFor(entry);
    const own = here && turnFrom(here);
    if (own ? changedAt(own) >= changedAt(turn) : isNewer(here?.[1])) {
      imported.known++;
      continue;
    }
    // A sound copy takes a damaged record's place, and the damaged one is set aside.
    if (here && !own) put([`unread:${crypto.randomUUID()}`, here[1]]);
    put(entry);
    imported[own ? 'updated' : 'added']++;
  }

  for (const item of archive.items) {
    const here = heldFor(itemEntry(item));
    if (((here && itemFrom(here))?.changedAt ?? -1) < item.changedAt) put(itemEntry(item));
  }

  const others = [
    ...archive.conversations.flatMap(({ id, title }) =>
      title === undefined ? [] : [titleEntry(id, title)],
    ),
    ...archive.unread.map(({ key, value }): Entry => [key, value]),
  ];
  for (const entry of others) if (!heldFor(entry)) put(entry);
  return { writes, imported };
}

export async function importFile(file: Blob): Promise<Imported> {
  const archive = await readArchive(file);
  let imported: Imported = { added: 0, updated: 0, known: 0 };
  const isWritten = await write(async (store) => {
    const result = merged(archive, await entriesIn(store));
    imported = result.imported;
    await putAll(store, result.writes);
  });
  if (!isWritten) {
    const isFull = storageStore.getState().problem === 'full';
    if (isFull && !hasUnsaved()) storageStore.setState({ problem: 'crowded' });
    throw new InputError(
      isFull ? 'This browser has no room for it.' : 'This browser is not letting Attune save.',
    );
  }
  tellOtherTabs({ type: 'changed' });
  return imported;
}
