/**
 * Finds which of the two databases is in force, and finishes a change of lock that was cut short.
 * There is a lock exactly when the encrypted database has its `LOCK_KEY` record.
 */
import { deleteDB, openDB, type IDBPDatabase } from 'idb';
import * as z from 'zod/mini';
import { newSecret } from '../../common/cipher';
import { SCOPE } from '../widget/embedding';
import { LOCK_KEY, SECRETS_KEY, VERSION, type Entry } from './records';
import { SCRATCH, scrub } from './scrub';
import { STORE, Table, type Unlocked } from './table';

export const DATABASE = `attune-transcripts${SCOPE}`;
export const ENCRYPTED_DATABASE = `attune-encrypted${SCOPE}`;

/**
 * Put in the plain database while both hold the records. It stops other tabs from writing there,
 * and tells a leftover copy from words that exist nowhere else.
 */
export const COPY_MARK: Entry = [LOCK_KEY, { salt: 'copy' }];

/** Encryption can't wait inside a transaction, so tabs take turns to read, change and write. */
export const exclusively = <Result>(action: () => Promise<Result>): Promise<Result> =>
  navigator.locks.request(DATABASE, action) as Promise<Result>;

export async function openDatabase(name: string): Promise<IDBPDatabase> {
  const database: IDBPDatabase = await openDB(name, VERSION, {
    upgrade(empty, _from, _to, { done }) {
      done.catch(() => undefined); // the opening fails with it
      empty.createObjectStore(STORE);
    },
    // Another tab wants to upgrade or delete it. This tab's next action fails, and reconnects.
    blocking() {
      database.close();
    },
  });
  return database;
}

export async function withDatabase<Result>(
  name: string,
  action: (database: IDBPDatabase) => Promise<Result>,
): Promise<Result> {
  const database = await openDatabase(name);
  try {
    return await action(database);
  } finally {
    database.close();
  }
}

/** The stored `LOCK_KEY` record, which is never encrypted. */
async function lockRecordOf(database: IDBPDatabase): Promise<unknown> {
  const { store, done } = database.transaction(STORE);
  done.catch(() => undefined); // the request fails with it
  return store.get(LOCK_KEY);
}

export const lockRecordIn = (name: string): Promise<unknown> => withDatabase(name, lockRecordOf);

const isLeftover = async (plain: IDBPDatabase): Promise<boolean> =>
  (await lockRecordOf(plain)) !== undefined || (await new Table(plain).keys()).length === 0;

const secretsSchema = z.array(z.string().check(z.regex(/^[\w+/]{43}=$/))).check(z.minLength(1));

/** The random secrets that encrypt personal values and segment memory, the newest first. */
export async function secretsIn(table: Table): Promise<string[]> {
  return secretsSchema.safeParse(await table.get(SECRETS_KEY)).data ?? [];
}

async function ensureSecrets(table: Table): Promise<string[]> {
  const found = await secretsIn(table);
  if (found.length > 0) return found;
  const secrets = [newSecret()];
  try {
    await table.commit({ puts: [[SECRETS_KEY, secrets]] });
  } catch (error) {
    // Full storage must still be read.
    if ((error as Error).name === 'QuotaExceededError') return [];
    throw error;
  }
  return secrets;
}

/** A tab still running a version without the lock makes a plain database again, and writes there. */
async function takeInStrays(table: Table): Promise<void> {
  const strays = await withDatabase(DATABASE, (database) => new Table(database).entries());
  await table.commit({ puts: strays });
  await scrub([DATABASE]);
}

async function removeCopyMark(plain: IDBPDatabase): Promise<void> {
  const { store, done } = plain.transaction(STORE, 'readwrite');
  done.catch(() => undefined); // it is awaited below, unless the request throws
  await Promise.all([store.delete(LOCK_KEY), done]);
}

export interface Opened {
  table: Table;
  secrets: string[];
}

/** Call it `exclusively`. Gives nothing if there is a lock, and `unlocked` is not its key. */
export async function openStorage(unlocked: Unlocked | undefined): Promise<Opened | undefined> {
  const names = new Set((await indexedDB.databases()).map(({ name }) => name));
  const lock = names.has(ENCRYPTED_DATABASE) && (await lockRecordIn(ENCRYPTED_DATABASE));
  if (lock && names.has(DATABASE) && (await withDatabase(DATABASE, isLeftover))) {
    await scrub([DATABASE]);
    names.delete(DATABASE);
  } else if (SCRATCH.some((name) => names.has(name))) await scrub([]); // it was cut short
  if (!lock && names.has(ENCRYPTED_DATABASE)) await deleteDB(ENCRYPTED_DATABASE);
  if (lock && (!unlocked || (lock as Partial<Unlocked>).salt !== unlocked.salt)) return undefined;

  const database = await openDatabase(lock ? ENCRYPTED_DATABASE : DATABASE);
  try {
    const table = new Table(database, lock ? unlocked : undefined);
    if (lock && names.has(DATABASE)) await takeInStrays(table);
    if (!lock && (await lockRecordOf(database))) await removeCopyMark(database);
    return { table, secrets: await ensureSecrets(table) };
  } catch (error) {
    database.close();
    throw error;
  }
}
