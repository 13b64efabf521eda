import { createStore, keys, update } from 'idb-keyval';
import { expect, test } from 'vitest';
import { openSegmentStore } from '../../workers/segment-store';

const records = createStore('attune-memory', 'segments');
const states = Float32Array.of(1, 2.5, -3);

test('states come back as they were stored, until they are no longer wanted', async () => {
  const store = openSegmentStore();
  await Promise.all([store.set('a', states), store.set('b', states)]);
  await store.keepOnly(new Set(['b']));
  expect(await keys(records)).toEqual(['b']);
  expect(await openSegmentStore().get('b')).toEqual(states);
});

test.each([
  ['a changed number', (record) => ({ ...record, states: Float32Array.of(1, 2.5, 3) })],
  ['another version', (record) => ({ ...record, version: 2 })],
  ['no record at all', () => 'rubbish'],
])('%s counts as missing', async (_, damage) => {
  const store = openSegmentStore();
  await store.set('a', states);
  await update('a', damage, records);
  expect(await store.get('a')).toBeUndefined();
});
