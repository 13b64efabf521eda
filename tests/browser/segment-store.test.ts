import { deleteDB, openDB } from 'idb';
import { expect, test } from 'vitest';
import { openArrayStore, openSegmentStore } from '../../workers/memory/segment-store';

const records = () =>
  openDB('attune-memory', undefined, { blocking: (_, __, event) => event.target.close() });
const states = Float32Array.of(1, 2.5, -3);

test('states come back as they were stored, until they are no longer wanted', async () => {
  const store = openSegmentStore();
  await Promise.all([store.set('a', states), store.set('b', states)]);
  await store.keepOnly(new Set(['b']));
  expect(await (await records()).getAllKeys('segments')).toEqual(['b']);
  expect(await openSegmentStore().get('b')).toEqual(states);
});

test.each([
  ['a changed number', (record) => ({ ...record, bytes: Float32Array.of(1, 2.5, 3).buffer })],
  ['two changed signs', (record) => ({ ...record, bytes: Float32Array.of(-1, 2.5, 3).buffer })],
  ['another version', (record) => ({ ...record, version: 2 })],
  ['no record at all', () => 'rubbish'],
])('%s counts as missing', async (_, damage) => {
  const store = openSegmentStore();
  await store.set('a', states);
  const database = await records();
  await database.put('segments', damage(await database.get('segments', 'a')), 'a');
  expect(await store.get('a')).toBeUndefined();
});

test('part of a 16-bit array comes back, and the database can be deleted under the store', async () => {
  const store = openArrayStore(Uint16Array);
  const part = Uint16Array.of(1, 2, 3, 65535, 5).subarray(1, 4);
  await store.set('a', part);
  await deleteDB('attune-memory');
  expect(await store.get('a')).toBeUndefined();
  await store.set('a', part);
  expect(await store.get('a')).toEqual(Uint16Array.of(2, 3, 65535));
  await store.delete(['a']);
  expect(await store.get('a')).toBeUndefined();
});
