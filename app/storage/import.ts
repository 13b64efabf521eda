/** Brings an export back in: all of it or none, and nothing twice. */
import { InputError } from '../../common/errors';
import { BRAND_NAME } from '../ui/Brand';
import { turnsOf, type Archive } from './archive';
import { storageStore } from './database';
import { hasUnsaved, write } from './held';
import { readArchive } from './read-archive';
import { isNewer, isOwnKey, itemEntry, itemFrom, titleEntry, turnEntry, turnFrom } from './records';
import type { Entry } from './records';
import { tellOtherTabs } from './tabs';

export interface Imported {
  added: number;
  updated: number;
  /** The messages that were here already. */
  known: number;
  /** The members of collections that were added or updated. */
  items: number;
}

/** The records to write, given those that are stored. */
function merged(archive: Archive, stored: Entry[]): { puts: Entry[]; imported: Imported } {
  const byKey = new Map(stored.map((entry) => [JSON.stringify(entry[0]), entry]));
  const storedFor = ([key]: Entry): Entry | undefined => byKey.get(JSON.stringify(key));
  const puts: Entry[] = [];
  const put = (entry: Entry): void => {
    byKey.set(JSON.stringify(entry[0]), entry);
    puts.push(entry);
  };

  /** Of two copies, the one that was changed later stands. */
  function merge(
    entry: Entry,
    changedAt: number,
    parse: (entry: Entry) => { changedAt?: number | undefined } | undefined,
  ): 'added' | 'updated' | 'known' {
    const here = storedFor(entry);
    const own = here && parse(here);
    if (own ? (own.changedAt ?? 0) >= changedAt : isNewer(here?.[1])) return 'known';
    // A sound copy takes a damaged record's place, and the damaged one is set aside.
    if (here && !own) put([`unread:${crypto.randomUUID()}`, here[1]]);
    put(entry);
    return own ? 'updated' : 'added';
  }

  const imported = { added: 0, updated: 0, known: 0, items: 0 };
  for (const turn of archive.conversations.flatMap(turnsOf))
    imported[merge(turnEntry(turn), turn.changedAt ?? 0, turnFrom)]++;
  for (const item of archive.items)
    if (merge(itemEntry(item), item.changedAt, itemFrom) !== 'known') imported.items++;

  const others = [
    ...archive.conversations.flatMap(({ id, title }) =>
      title === undefined ? [] : [titleEntry(id, title)],
    ),
    ...archive.unread.map(({ key, value }): Entry => [key, value]),
  ];
  for (const entry of others) if (!storedFor(entry) && !isOwnKey(entry[0])) put(entry);
  return { puts, imported };
}

/** `isIncomplete` is for a file that says it lacks part of what was stored. */
export async function importFile(
  file: Blob,
  passphrase?: string,
): Promise<Imported & { isIncomplete?: true }> {
  const archive = await readArchive(file, passphrase);
  let imported: Imported = { added: 0, updated: 0, known: 0, items: 0 };
  const isWritten = await write(async (table) => {
    const result = merged(archive, await table.entries());
    imported = result.imported;
    await table.commit({ puts: result.puts });
  });
  if (!isWritten) {
    const isFull = storageStore.getState().problem === 'full';
    if (isFull && !hasUnsaved()) storageStore.setState({ problem: 'crowded' });
    throw new InputError(
      isFull
        ? 'This browser has no room for it.'
        : `This browser is not letting ${BRAND_NAME} save.`,
    );
  }
  tellOtherTabs({ type: 'changed' });
  return archive.incomplete ? { ...imported, isIncomplete: true } : imported;
}
