/** The main flows, with a failure at each of their IndexedDB calls in turn. */
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/mini';
import {
  addTurn,
  amend,
  conversationStore,
  openConversation,
  refresh,
} from '../../app/chat/conversation';
import { collection } from '../../app/storage/collections';
import { disconnect } from '../../app/storage/connection';
import { reading, storageStore, writing } from '../../app/storage/database';
import { exportFile } from '../../app/storage/export';
import { importFile } from '../../app/storage/import';
import { turnEntry } from '../../app/storage/records';
import { watchChanges } from '../../app/storage/tabs';
import { hasUnsaved, remove, save, saveHeld, saveTurn } from '../../app/storage/transcripts';
import archive from '../fixtures/stored/export-1.json';
import { injectFaults, skipPauses } from './faults';

const notes = collection('faulty', z.object({ id: z.string(), text: z.string() }));
const place = { path: 'suicide', step: 'ask', done: ['ask'], calm: 0 };
const reply = (content) => ({ content, source: 'safety', stopped: false, place });
const first = { id: '1', conversation: 'c', sentAt: 1, content: 'old words', reply: reply('one') };
const other = { id: '2', conversation: 'd', sentAt: 2, content: 'other words' };
const file = new Blob([JSON.stringify(archive)]);
const stored = async () => JSON.stringify(await reading((table) => table.entries()));
const shown = () =>
  conversationStore.getState().turns.map((turn) => [turn.content, turn.reply?.place]);

let endSkipping;
beforeAll(() => void (endSkipping = skipPauses()));
afterAll(() => endSkipping());

async function reset() {
  await writing((table) => table.commit({ clear: true, puts: [first, other].map(turnEntry) }));
  await openConversation('c');
  disconnect();
}

async function flow() {
  await addTurn('3', 'new words');
  await amend('3', () => ({ reply: reply('new reply') }));
  await refresh();
  const turns = shown();
  await notes.put({ id: 'n', text: 'a note' });
  const removed = await remove('d');
  if (removed) await save('d', removed);
  const exported = await exportFile('json');
  const isImported = await importFile(file).then(
    () => true,
    () => false,
  );
  return { turns, exported, isImported };
}

// One is outlasted by the retries. Four or more in a row outlast them, and are then seen.
test.each([
  ['abort', 1],
  ['throw', 4],
  ['throw', Infinity],
])('%s, %d in a row, from each call on', async (way, length) => {
  await reset();
  const counting = injectFaults(() => undefined);
  await flow();
  const calls = counting();
  expect(calls).toBeGreaterThan(40);

  let incomplete = 0;
  for (let at = 0; at < calls; at++) {
    await reset();
    const heal = injectFaults((call) => call >= at && call < at + length && way);
    const { turns, exported, isImported } = await flow().finally(heal);
    const why = `call ${at}`;
    expect(turns, why).toEqual([
      ['old words', place],
      ['new words', place],
    ]);
    const everything =
      /^(?=.*old words)(?=.*new words)(?=.*new reply)(?=.*other words)(?=.*a note)/;
    const text = await exported.text();
    if (exported.isWhole) expect(text, why).toMatch(everything);
    else {
      incomplete++;
      expect(exported.name + text, why).toMatch(/INCOMPLETE.*"incomplete":true/);
    }
    if (length === 1)
      expect([exported.isWhole, isImported, hasUnsaved()], why).toEqual([true, true, false]);

    await saveHeld();
    const after = await stored();
    expect(after, why).toMatch(everything);
    expect(after.match(/"exam-\d"/g)?.length, why).toBe(isImported ? 4 : undefined);
  }
  expect(incomplete > 0).toBe(length > 1);
});

test('it reconnects unasked, saves what it held, and has the screens read again', async () => {
  await reset();
  const heal = injectFaults(() => 'throw');
  await saveTurn({ ...other, content: 'held words' });
  await refresh();
  expect(storageStore.getState().problem).toBe('failing');
  heal();
  await new Promise((resolve) => onTestFinished(watchChanges('c', resolve)));
  expect([storageStore.getState().problem, hasUnsaved()]).toEqual([undefined, false]);
  expect(await stored()).toContain('held words');
});
