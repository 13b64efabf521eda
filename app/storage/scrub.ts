/** Deletes databases from the browser's files, as far as a page can. */
import { deleteDB, openDB } from 'idb';

export const SCRATCH = ['attune-scratch-1', 'attune-scratch-2'];

/**
 * Chromium keeps a site's databases in one LevelDB, and compacts it at each deletion. That one
 * compaction may write the deleted records into a new file, or leave the old file behind. So two
 * empty databases are deleted after them: the first has the file rewritten, and the second has the
 * old one removed. They are made first, so that their keys lie in that same file.
 */
export async function scrub(names: string[]): Promise<void> {
  for (const name of SCRATCH) {
    // Full storage must not stand in the way of a deletion.
    (await openDB(name).catch(() => undefined))?.close();
  }
  for (const name of [...names, ...SCRATCH]) await deleteDB(name);
}
