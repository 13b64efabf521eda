/** The lock on the browser's own IndexedDB. `tests/long/lock.spec.ts` kills a real browser. */
import { deleteDB } from 'idb';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod/mini';
import { changePasscode, removePasscode, setPasscode } from '../../app/lock/change';
import { lockNow } from '../../app/lock/locking';
import { newKey } from '../../app/lock/passcode';
import { unlock } from '../../app/lock/unlock';
import { lockStore, setKey, tryConnecting } from '../../app/storage/connection';
import { writing } from '../../app/storage/database';
import { exportFile } from '../../app/storage/export';
import {
  DATABASE,
  ENCRYPTED_DATABASE,
  openDatabase,
  withDatabase,
} from '../../app/storage/opening';
import { personal } from '../../app/storage/preferences';
import { turnEntry } from '../../app/storage/records';
import { Table } from '../../app/storage/table';
import { loadEverything, loadLatest, saveTurn } from '../../app/storage/transcripts';
import { fromBase64 } from '../../common/cipher';
import database from '../fixtures/stored/database-1.json';
import encrypted from '../fixtures/stored/encrypted-database-1.json';
import { injectFaults, skipPauses } from './faults';

const name = personal('planted.v1', z.string());
const turn = { id: 'x', conversation: 'late', sentAt: 1, content: 'late words' };
const status = () => lockStore.getState().status;
const names = async () =>
  (await indexedDB.databases())
    .map((each) => each.name)
    .filter((each) => [DATABASE, ENCRYPTED_DATABASE].includes(each));

/** All that is stored, as it is stored, with bytes read as text. */
async function atRest() {
  const all = await Promise.all(
    (await names()).map((each) => withDatabase(each, (db) => db.getAll('records'))),
  );
  const inText = (_, part) => (part instanceof Uint8Array ? new TextDecoder().decode(part) : part);
  return JSON.stringify([all, { ...localStorage }, { ...sessionStorage }], inText);
}

/** As a new page would find it. */
async function reopen() {
  setKey(undefined);
  await tryConnecting();
}

async function reset() {
  localStorage.clear();
  await Promise.all([DATABASE, ENCRYPTED_DATABASE].map((each) => deleteDB(each)));
  await reopen();
  await writing((table) => table.commit({ puts: database }));
  name.set('Marguerite');
  while (!localStorage['attune.planted.v1']) await new Promise(requestAnimationFrame);
}

async function expectWhole(why) {
  const entries = await loadEverything();
  expect(entries, why).toHaveLength(database.length);
  expect(entries, why).toEqual(expect.arrayContaining(database));
  expect(name.get(), why).toBe('Marguerite');
}

let endSkipping, deriving;
beforeAll(() => {
  endSkipping = skipPauses();
  // Hundreds of keys are derived here, so each takes one round.
  const real = crypto.subtle.deriveKey.bind(crypto.subtle);
  deriving = vi.spyOn(crypto.subtle, 'deriveKey');
  deriving.mockImplementation((how, ...rest) => real({ ...how, iterations: 1 }, ...rest));
});
afterAll(async () => {
  endSkipping();
  deriving.mockRestore();
  setKey(undefined);
  localStorage.clear();
  await Promise.all([DATABASE, ENCRYPTED_DATABASE].map((each) => deleteDB(each)));
});
beforeEach(reset);

test('a key costs OWASP’s 600,000 rounds, and has a salt of its own', async () => {
  const [a, b] = [await newKey('same'), await newKey('same')];
  expect(deriving.mock.lastCall[0]).toMatchObject({
    name: 'PBKDF2',
    hash: 'SHA-256',
    iterations: 600_000,
  });
  expect(a.header.salt).not.toBe(b.header.salt);
});

test('locked, nothing can be read, and a write waits for the unlock', async () => {
  expect(await atRest()).toMatch(/I passed/);
  await setPasscode('first');
  expect(await names()).toEqual([ENCRYPTED_DATABASE]);
  lockNow();
  const saving = saveTurn(turn);
  expect(name.get()).toBeUndefined();
  await expect(unlock('wrong')).rejects.toThrow('not the passcode');
  expect(status()).toBe('locked');
  await unlock('first');
  await saving;
  expect((await loadLatest('late', 9)).turns).toEqual([turn]);
  expect(name.get()).toBe('Marguerite');
  expect(await atRest()).not.toMatch(/I passed|Exam day|late words|Marguerite|anxious/);
});

test('after five wrong tries even the right one must wait', async () => {
  await setPasscode('first');
  lockNow();
  for (let i = 0; i < 5; i++) await expect(unlock('wrong')).rejects.toThrow('not the passcode');
  await expect(unlock('first')).rejects.toThrow('30 seconds');
  vi.spyOn(Date, 'now').mockReturnValueOnce(Date.now() + 31_000);
  await unlock('first');
  await expectWhole();
});

const CHANGES = {
  set: [undefined, 'new', () => setPasscode('new')],
  change: ['old', 'new', () => changePasscode('old', 'new')],
  remove: ['old', undefined, () => removePasscode('old')],
};

test.each(Object.keys(CHANGES))(
  '%s is all or nothing, if storage dies at any call',
  async (kind) => {
    const [before, after, change] = CHANGES[kind];
    const outcomes = new Set();
    for (let at = 0, calls = Infinity; at <= calls; at++) {
      await reset();
      if (before) await setPasscode(before);
      const heal = injectFaults((call) => call >= at && 'throw');
      const said = await change().then(
        () => 'It is done',
        ({ message }) => message,
      );
      calls = heal();
      await reopen();
      const expected = said.startsWith('It is done') ? after : before;
      const why = `call ${at}: ${said}`;
      outcomes.add(expected);
      expect(status(), why).toBe(expected ? 'locked' : 'none');
      expect(await names(), why).toEqual([expected ? ENCRYPTED_DATABASE : DATABASE]);
      if (expected) await unlock(expected);
      await expectWhole(why);
    }
    expect(outcomes).toEqual(new Set([before, after]));
  },
);

test('a tab that still has the old key can write nothing', async () => {
  await setPasscode('old');
  const { unlocked } = await tryConnecting();
  const stale = new Table(await openDatabase(ENCRYPTED_DATABASE), unlocked);
  await changePasscode('old', 'new');
  await expect(stale.commit({ puts: [turnEntry(turn)] })).rejects.toThrow('lock has changed');
  await expectWhole();
});

test('what an older version wrote in the clear is taken in and encrypted', async () => {
  await setPasscode('first');
  await withDatabase(DATABASE, (plain) => new Table(plain).commit({ puts: [turnEntry(turn)] }));
  localStorage['attune.draft.v1.late'] = '"an old draft"';
  await reopen();
  await unlock('first');
  expect((await loadLatest('late', 9)).turns).toEqual([turn]);
  expect(personal('draft.v1.late', z.string()).get()).toBe('an old draft');
  expect(await atRest()).not.toMatch(/late words|old draft/);
});

test('a record that is altered, or moved to another key, costs itself alone', async () => {
  await setPasscode('first');
  const [[from], [to]] = database;
  await withDatabase(ENCRYPTED_DATABASE, async (db) =>
    db.put('records', await db.get('records', from), to),
  );
  expect(await loadLatest('exam', 9)).toMatchObject({ turns: [{ id: 'exam-0' }], unread: 1 });
  const { unread } = JSON.parse(await (await exportFile('json')).text());
  expect(unread).toMatchObject([{ key: to, value: { undecrypted: {} } }]);
  expect((await exportFile('md')).leftOut).toBe(1);
});

test('an encrypted database of version 1 opens whole', async () => {
  await deleteDB(DATABASE);
  const puts = encrypted.map(([key, value]) => [
    key,
    value.iv ? { iv: fromBase64(value.iv), data: fromBase64(value.data) } : value,
  ]);
  await withDatabase(ENCRYPTED_DATABASE, (empty) => new Table(empty).commitAsIs({ puts }));
  await unlock('quiet blue heron');
  expect(await loadEverything()).toEqual(expect.arrayContaining(database));
});
