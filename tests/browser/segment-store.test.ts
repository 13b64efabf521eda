import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { openSegmentStore } from '../../workers/memory/segment-store';

const records = () => openDB('attune-memory');
const states = Float32Array.of(1, 2.5, -3);

test('states come back as they were stored, until they are no longer wanted', async () => {
  const store = openSegmentStore();
  await Promise.all([store.set('a', states), store.set('b', states)]);
  await store.keepOnly(new Set(['b']));
  expect(await (await records()).getAllKeys('segments')).toEqual(['b']);
  expect(await openSegmentStore().get('b')).toEqual(states);
});

test.each([
  ['a changed number', (record) => ({ ...record, states: Float32Array.of(1, 2.5, 3) })],
  ['two changed signs', (record) => ({ ...record, states: Float32Array.of(-1, 2.5, 3) })],
  ['another version', (record) => ({ ...record, version: 3 })],
  ['no record at all', () => 'rubbish'],
])('%s counts as missing', async (_, damage) => {
  const store = openSegmentStore();
  await store.set('a', states);
  const database = await records();
  await database.put('segments', damage(await database.get('segments', 'a')), 'a');
  expect(await store.get('a')).toBeUndefined();
});
