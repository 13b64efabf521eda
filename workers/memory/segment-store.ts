/**
 * Segment memory in IndexedDB: arrays of numbers under their cache keys. Words can be guessed from
 * either, so the arrays are encrypted and the keys hashed, under a secret that the page supplies.
 */
import { delMany, get, keys, set } from 'idb-keyval';
import { decrypt, encrypt, newSecret, subkey, toBase64, utf8 } from '../../common/cipher';
import { MEMORY_DATABASE } from '../wire';
import { keyValueStore } from '../key-value';

const inStore = keyValueStore(MEMORY_DATABASE, 'segments');

/** It may lose any array, and never fails. A damaged one counts as missing. */
export interface ArrayStore<Values> {
  get(key: string): Promise<Values | undefined>;
  set(key: string, values: Values): Promise<void>;
  delete(keys: Iterable<string>): Promise<void>;
  /** Deletes all the others, whatever their type. */
  keepOnly(keys: ReadonlySet<string>): Promise<void>;
}

type Keys = [forValues: CryptoKey, forNames: CryptoKey];

const keysFrom = (secret: string): Promise<Keys> =>
  Promise.all([subkey(secret, 'memory values'), subkey(secret, 'memory names', 'HMAC')]);

let inUse: Promise<Keys> | undefined;

export function setMemorySecret(secret: string | undefined): void {
  inUse = secret === undefined ? undefined : keysFrom(secret);
}

/** Without the page's secret, what is stored can be read by this worker alone. */
const currentKeys = (): Promise<Keys> => (inUse ??= keysFrom(newSecret()));

async function nameOf(key: string): Promise<string> {
  const [, forNames] = await currentKeys();
  return toBase64(new Uint8Array(await crypto.subtle.sign('HMAC', forNames, utf8(key))));
}

const namesOf = (all: Iterable<string>): Promise<string[]> => Promise.all([...all].map(nameOf));

export function openArrayStore<Values extends ArrayBufferView<ArrayBuffer>>(
  Type: new (bytes: ArrayBuffer) => Values,
): ArrayStore<Values> {
  return {
    get: (key) =>
      inStore(async (store) => {
        const [forValues] = await currentKeys();
        const bytes = await decrypt(forValues, key, await get(await nameOf(key), store));
        return bytes && new Type(bytes);
      }),
    set: (key, { buffer, byteOffset, byteLength }) =>
      inStore(async (store) => {
        const [forValues] = await currentKeys();
        const value = await encrypt(forValues, key, new Uint8Array(buffer, byteOffset, byteLength));
        await set(await nameOf(key), value, store);
      }),
    delete: (unwanted) => inStore(async (store) => delMany(await namesOf(unwanted), store)),
    keepOnly: (wanted) =>
      inStore(async (store) => {
        const names = new Set(await namesOf(wanted));
        const others = (await keys<string>(store)).filter((name) => !names.has(name));
        if (others.length > 0) await delMany(others, store);
      }),
  };
}

export const openSegmentStore = (): ArrayStore<Uint8Array<ArrayBuffer>> =>
  openArrayStore<Uint8Array<ArrayBuffer>>(Uint8Array);
