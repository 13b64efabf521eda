import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod/mini';
import { collection } from '../../app/storage/collections';
import { exportFile } from '../../app/storage/export';
import { importFile } from '../../app/storage/import';
import { KINDS } from '../../app/storage/kinds';

const schema = z.object({ id: z.string(), text: z.string() });
const [a, b] = ['a', 'b'].map((id) => ({ id, text: `words ${id}` }));

test('a collection lists its own kind in the order of change, and tells of changes', async () => {
  const [own, other] = [collection('own', schema), collection('own-too', schema)];
  const listener = vi.fn();
  onTestFinished(own.watch(listener));
  await Promise.all([own.put(b), own.put(a), other.put(a)]);
  expect(await own.list()).toEqual([b, a]);
  expect(await own.delete('a')).toBe(true);
  expect([await own.list(), await other.list()]).toEqual([[b], [a]]);
  listener.mockClear();
  const otherTab = new BroadcastChannel('attune.v1');
  otherTab.postMessage({ type: 'changed' });
  await expect.poll(() => listener.mock.calls.length).toBe(1);
  otherTab.close();
});

test('an import brings back what was deleted, keeps what is newer, and checks each kind', async () => {
  const kept = collection('kept', schema);
  KINDS.push(kept);
  await Promise.all([kept.put(a), kept.put(b)]);
  const file = await exportFile('json');
  await kept.delete('a');
  await kept.put({ ...b, text: 'newer' });
  await importFile(file);
  expect(await kept.list()).toEqual([a, { ...b, text: 'newer' }]);
  const damaged = (await file.text()).replaceAll('"words a"', '7');
  await expect(importFile(new Blob([damaged]))).rejects.toThrow(/"text" in item \d \(kept\)/);
});
