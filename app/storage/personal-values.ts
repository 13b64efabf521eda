/**
 * Drafts, a name and an API key are encrypted in Web Storage, with a lock or without. A browser keeps
 * old values in its files long after they are removed, so plain ones would outlive erasing, or
 * setting the lock. Encrypted ones are useless once the database that holds their secret is gone.
 * WebCrypto is asynchronous, so reads are answered from a copy in memory.
 */
import { decryptText, encryptText, subkey } from '../../common/cipher';
import { AREAS, namesIn, PREFIX, readText, writeText, type Area } from './web-storage';

const MARK = 'encrypted:';
/** The values that version 0.1.0 stored in the clear. */
const ONCE_PLAIN = /^(draft|key)\.v1/;

interface Value {
  json: string;
  isSaved: boolean;
}

const values: Record<Area, Map<string, Value>> = {
  localStorage: new Map(),
  sessionStorage: new Map(),
};
const watchers: [name: string, listener: () => void][] = [];
/** The newest first. There are none until storage opens, and none while it is locked. */
let keys: CryptoKey[] = [];

export const getPersonal = (area: Area, name: string): string | undefined =>
  values[area].get(name)?.json;

async function store(area: Area, name: string, value: Value): Promise<void> {
  const [key] = keys;
  if (!key) return;
  const text = MARK + (await encryptText(key, name, value.json));
  if (values[area].get(name) !== value) return;
  writeText(area, name, text);
  value.isSaved = true;
}

export function setPersonal(area: Area, name: string, json: string | undefined): void {
  if (json === undefined) {
    values[area].delete(name);
    writeText(area, name, undefined);
    return;
  }
  const value = { json, isSaved: false };
  values[area].set(name, value);
  void store(area, name, value);
}

/** One that was plain, or under an older key, counts as not yet saved. */
async function valueFrom(name: string, text: string): Promise<Value | undefined> {
  if (!text.startsWith(MARK))
    return ONCE_PLAIN.test(name) ? { json: text, isSaved: false } : undefined;
  for (const [age, key] of keys.entries()) {
    const json = await decryptText(key, name, text.slice(MARK.length));
    if (json !== undefined) return { json, isSaved: age === 0 };
  }
  return undefined;
}

async function load(area: Area, name: string): Promise<void> {
  const [text, keysBefore] = [readText(area, name), keys];
  const found = text === undefined ? undefined : await valueFrom(name, text);
  if (keys !== keysBefore || readText(area, name) !== text) return;
  const own = values[area].get(name);
  const value = own?.isSaved === false ? own : found;
  if (!value) return void values[area].delete(name);
  values[area].set(name, value);
  if (!value.isSaved) await store(area, name, value);
}

function tellWatchers(name?: string): void {
  for (const [watched, listener] of watchers) if ((name ?? watched) === watched) listener();
}

async function loadAll(): Promise<void> {
  await Promise.all(
    AREAS.flatMap((area) =>
      [...new Set([...namesIn(area), ...values[area].keys()])].map((name) => load(area, name)),
    ),
  );
  tellWatchers();
}

function followOtherTabs({ key }: StorageEvent): void {
  if (keys.length === 0) return;
  if (key === null) void loadAll();
  else if (key.startsWith(PREFIX)) {
    const name = key.slice(PREFIX.length);
    void load('localStorage', name).then(() => {
      tellWatchers(name);
    });
  }
}

export function watchPersonal(name: string, listener: () => void): void {
  watchers.push([name, listener]);
}

/** Reads them all, and saves those that were set while there was no key. */
export async function openPersonal(secrets: string[]): Promise<void> {
  keys = await Promise.all(secrets.map((secret) => subkey(secret, 'personal values')));
  addEventListener('storage', followOtherTabs);
  await loadAll();
}

export function closePersonal(): void {
  keys = [];
  for (const area of AREAS)
    for (const [name, { isSaved }] of values[area]) if (isSaved) values[area].delete(name);
}
