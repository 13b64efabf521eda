/** One open database of records. Under a lock, their values are encrypted here. */
import { unwrap, type IDBPDatabase, type IDBPObjectStore } from 'idb';
import { decrypt, encrypt, toBase64, utf8, type Bytes } from '../../common/cipher';
import { isOwnKey, jsonOfAny, LOCK_KEY, type Entry } from './records';

export const STORE = 'records';

type Store = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, IDBTransactionMode>;

/** The key that a passcode gave, and the salt that tells which lock it is for. */
export interface Unlocked {
  salt: string;
  key: CryptoKey;
}

/** Made in this order, in one transaction. */
export interface Changes {
  clear?: boolean;
  deletes?: (IDBValidKey | IDBKeyRange)[];
  puts?: Entry[];
}

export function encrypted(entries: Entry[], { key }: Unlocked): Promise<Entry[]> {
  return Promise.all(
    entries.map(async ([name, value]): Promise<Entry> => {
      return [name, await encrypt(key, JSON.stringify(name), utf8(jsonOfAny(value)))];
    }),
  );
}

const decoder = new TextDecoder();

/** One that can't be decrypted reads as a damaged record, which an export still carries. */
async function decrypted([name, value]: Entry, { key }: Unlocked): Promise<Entry> {
  const plain = await decrypt(key, JSON.stringify(name), value);
  if (plain) return [name, JSON.parse(decoder.decode(plain))];
  const inText = (_: string, part: unknown): unknown =>
    part instanceof Uint8Array ? toBase64(part as Bytes) : part;
  return [name, JSON.parse(JSON.stringify({ undecrypted: value }, inText))];
}

export class Table {
  constructor(
    readonly database: IDBPDatabase,
    readonly unlocked?: Unlocked,
  ) {}

  /** `action` sees the records as they are stored. It must wait for nothing but its own requests. */
  async transact<Result>(
    mode: IDBTransactionMode,
    action: (store: Store) => Promise<Result> | Result,
  ): Promise<Result> {
    // Strict, so that what has been shown as sent outlasts a loss of power too.
    const transaction = this.database.transaction(STORE, mode, { durability: 'strict' });
    // idb's `done` rejects before the transaction has its error, which tells a full disk from the rest.
    transaction.done.catch(() => undefined);
    const isCommitted = new Promise<boolean>((resolve) => {
      transaction.oncomplete = transaction.onabort = ({ type }) => {
        resolve(type === 'complete');
      };
    });
    try {
      // Another tab may have set, changed or removed the passcode since this connection was made.
      const lock = (await transaction.store.get(LOCK_KEY)) as { salt: string } | undefined;
      if (lock?.salt !== this.unlocked?.salt) throw new Error('The lock has changed.');
      const result = await action(transaction.store);
      if (await isCommitted) return result;
      throw new Error('The transaction was aborted.');
    } catch (error) {
      try {
        transaction.abort();
      } catch {
        // It has ended already.
      }
      throw transaction.error ?? error;
    }
  }

  async keys(): Promise<IDBValidKey[]> {
    const keys = await this.transact('readonly', (store) => store.getAllKeys());
    return keys.filter((key) => !isOwnKey(key));
  }

  /** Without a range, all the person's records: none of those that storage keeps for itself. */
  async entries(range?: IDBKeyRange): Promise<Entry[]> {
    const stored = await this.transact('readonly', async (store) => {
      const keys = await store.getAllKeys(range);
      const values = await store.getAll(range);
      return keys.map((key, index): Entry => [key, values[index]]);
    });
    const wanted = range ? stored : stored.filter(([key]) => !isOwnKey(key));
    const { unlocked } = this;
    return unlocked ? Promise.all(wanted.map((entry) => decrypted(entry, unlocked))) : wanted;
  }

  async get(key: IDBValidKey): Promise<unknown> {
    const value = await this.transact<unknown>('readonly', (store) => store.get(key));
    if (!this.unlocked || value === undefined) return value;
    return (await decrypted([key, value], this.unlocked))[1];
  }

  async commit({ puts = [], ...rest }: Changes): Promise<void> {
    const stored = this.unlocked ? await encrypted(puts, this.unlocked) : puts;
    await this.commitAsIs({ ...rest, puts: stored });
  }

  /** Encrypts nothing. */
  commitAsIs({ clear, deletes = [], puts = [] }: Changes): Promise<void> {
    return this.transact('readwrite', (wrapped) => {
      // A request that fails aborts the transaction, so none needs a promise of its own.
      const store = unwrap(wrapped);
      if (clear) store.clear();
      for (const key of deletes) store.delete(key);
      for (const [key, value] of puts) store.put(value, key);
    });
  }
}
