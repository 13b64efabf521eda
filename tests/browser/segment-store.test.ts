import { deleteDB, openDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { newSecret } from '../../common/cipher';
import { openArrayStore, setMemorySecret } from '../../workers/memory/segment-store';

const store = openArrayStore(Float32Array);
const states = Float32Array.of(1, 2.5, -3);

/** Replaces each stored value by what `change` gives, and gives the records as they were. */
async function stored(change = (value) => value) {
  const database = await openDB('attune-memory');
  const [keys, values] = [await database.getAllKeys('segments'), await database.getAll('segments')];
  for (const [i, key] of keys.entries()) await database.put('segments', change(values[i]), key);
  database.close();
  return { keys, values };
}

// The store's own connection is open here, so this hangs unless it closes when asked.
beforeEach(() => deleteDB('attune-memory'));

test('states come back as they were stored, until they are no longer wanted', async () => {
  await Promise.all(['a', 'b', 'c'].map((key) => store.set(key, states)));
  await store.keepOnly(new Set(['b', 'c']));
  await store.delete(['c']);
  expect((await stored()).keys).toHaveLength(1);
  expect(await openArrayStore(Float32Array).get('b')).toEqual(states);
});

test('part of a 16-bit array comes back', async () => {
  const halves = openArrayStore(Uint16Array);
  await halves.set('a', Uint16Array.of(1, 2, 3, 65535, 5).subarray(1, 4));
  expect(await halves.get('a')).toEqual(Uint16Array.of(2, 3, 65535));
});

test.each([
  ['a changed bit', ({ iv, data }) => ({ iv, data: data.with(0, data[0] ^ 1) })],
  ['a record of the first release', () => ({ version: 2, checksum: 0, states })],
  ['no record at all', () => 'rubbish'],
])('%s counts as missing', async (_, damage) => {
  await store.set('a', states);
  await stored(damage);
  expect(await store.get('a')).toBeUndefined();
});

test('neither a key nor its array can be read without the secret', async () => {
  const [bytes, secret] = [openArrayStore(Uint8Array), newSecret()];
  const words = new TextEncoder().encode('planted words');
  setMemorySecret(secret);
  await bytes.set('planted', words);
  const { keys, values } = await stored();
  expect(keys + new TextDecoder().decode(values[0].data)).not.toContain('planted');
  setMemorySecret(undefined);
  expect(await bytes.get('planted')).toBeUndefined();
  setMemorySecret(secret);
  expect(await bytes.get('planted')).toEqual(words);
});
