/** Export and import, on the browser's own IndexedDB. */
import fc from 'fast-check';
import Papa from 'papaparse';
import { beforeEach, expect, test } from 'vitest';
import { writing } from '../../app/storage/database';
import { exportFile } from '../../app/storage/export';
import { importFile } from '../../app/storage/import';
import { MAX_IMPORT_MB } from '../../app/storage/read-archive';
import { titleFor } from '../../app/storage/library';
import { titleEntry, turnEntry } from '../../app/storage/records';
import { loadEverything } from '../../app/storage/transcripts';
import { FEELINGS, onlyFeeling } from '../../common/labels';
import database from '../fixtures/stored/database-1.json';
import encrypted from '../fixtures/stored/encrypted-export-1.attune?url';
import archive from '../fixtures/stored/export-1.json';

const replaceAll = (entries) => writing((table) => table.commit({ clear: true, puts: entries }));
const fileOf = (value) => new Blob([JSON.stringify(value)]);
beforeEach(() => replaceAll([]));

const text = fc.string({ unit: 'binary' });
const feeling = fc.constantFrom(...FEELINGS);
const conversation = fc.constantFrom('a', 'b', '__proto__');
const turn = fc.record(
  {
    id: fc.uuid(),
    conversation,
    sentAt: fc.nat(2 ** 31 - 1),
    content: text,
    changedAt: fc.nat(),
    feelings: feeling.map((name) => onlyFeeling(name)),
    corrected: fc.array(feeling, { minLength: 1, maxLength: 2 }),
    reply: fc.record({
      content: text,
      source: fc.constantFrom('local', 'script'),
      stopped: fc.boolean(),
    }),
  },
  { requiredKeys: ['id', 'conversation', 'sentAt', 'content'] },
);
const entry = fc.oneof(
  { weight: 4, arbitrary: turn.map(turnEntry) },
  fc.tuple(conversation, text).map((pair) => titleEntry(...pair)),
  fc.tuple(
    fc.tuple(conversation, fc.nat(), fc.uuid()),
    fc.oneof(text, fc.record({ version: fc.nat(), text })),
  ),
);

test('export then import is the identity, and a second import changes nothing', async () => {
  const property = fc.asyncProperty(fc.array(entry), async (entries) => {
    await replaceAll(entries);
    const [before, file] = [await loadEverything(), await exportFile('json')];
    await replaceAll([]);
    await importFile(file);
    expect(await loadEverything()).toEqual(before);
    expect(await importFile(file)).toMatchObject({ added: 0, updated: 0 });
    expect(await loadEverything()).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

function utf16(string, isLittle) {
  const view = new DataView(new ArrayBuffer(2 * string.length));
  for (let i = 0; i < string.length; i++) view.setUint16(2 * i, string.charCodeAt(i), isLittle);
  return view;
}

const pretty = JSON.stringify(archive, null, 2);
test.each(
  Object.entries({
    'a byte order mark': `\ufeff${pretty}`,
    CRLF: pretty.replaceAll('\n', '\r\n'),
    CR: pretty.replaceAll('\n', '\r'),
    'UTF-16LE': utf16(`\ufeff${pretty}`, true),
    'UTF-16BE': utf16(`\ufeff${pretty}`, false),
  }),
)('a file saved with %s imports the same', async (_, bytes) => {
  await importFile(new Blob([bytes]));
  expect(await loadEverything()).toEqual(expect.arrayContaining(database));
});

test('a wrong, damaged, newer or huge file is refused with its cause, and none of it is taken', async () => {
  const damaged = structuredClone(archive);
  damaged.conversations[2].turns[1].sentAt = 'noon';
  const long = structuredClone(archive);
  long.conversations[0].turns[0].content = 'a'.repeat(8001);
  const nested = '['.repeat(200_000) + ']'.repeat(200_000);
  const refusals = [
    [new Blob([]), 'empty'],
    [new Blob(['# Notes']), 'not JSON'],
    [fileOf([1]), 'not an export from Attune'],
    [new Blob([pretty.slice(0, 900)]), 'cut short'],
    [new Blob([pretty.slice(0, -1), new Uint8Array([0x9d]), '}']), 'not valid UTF-8'],
    [new Blob([utf16(pretty, true)]), 'UTF-8'],
    [
      new Blob([pretty.split('é')[0], Uint8Array.of(0xe9), pretty.split('é')[1]]),
      'another encoding',
    ],
    [new Blob([Uint8Array.of(0x89), 'PNG\r\n\x1a\n\0\0']), 'is a picture'],
    [new Blob([Uint8Array.of(0xff, 0xd8, 0xff, 0xe0, 0, 16), 'JFIF']), 'is a picture'],
    [new Blob(['%PDF-1.7\n%', Uint8Array.of(0xe2, 0xe3)]), 'is a PDF'],
    [
      new Blob([pretty.replace('"unread": []', `"unread": [{"key": 1, "value": ${nested}}]`)]),
      'nested more than 64',
    ],
    [fileOf(long), 'message 1 of conversation 1 is too long. The message has 8,001 characters'],
    [fileOf({ ...archive, version: '1' }), '"version" is missing or wrong'],
    [fileOf(damaged), '"sentAt" in message 2 of conversation 3'],
    [fileOf({ ...archive, version: 3 }), 'newer Attune'],
    [{ size: MAX_IMPORT_MB * 1e6 + 1 }, 'the limit is 200'],
  ];
  for (const [file, cause] of refusals) await expect(importFile(file)).rejects.toThrow(cause);
  expect(await loadEverything()).toEqual([]);
});

test('of two copies of a turn, the later one stands', async () => {
  await replaceAll(database);
  const changed = structuredClone(archive);
  const [first, second] = changed.conversations[0].turns;
  Object.assign(first, { content: 'later words', changedAt: first.changedAt + 1 });
  Object.assign(second, { content: 'earlier words', changedAt: second.changedAt - 1 });
  expect(await importFile(fileOf(changed))).toEqual({ added: 0, updated: 1, known: 5, items: 0 });
  expect(JSON.stringify(await loadEverything())).toMatch(/later words.*I passed/);
});

test.each([
  ['thinking '.repeat(9), `${'thinking '.repeat(6).trim()}…`],
  [`a b ${'🙂'.repeat(70)}`, `a b ${'🙂'.repeat(56)}…`],
])('a long title is cut after a word, where it can be: %#', (content, title) => {
  expect(titleFor(undefined, [{ content, reply: { source: 'local' } }])).toBe(title);
});

test('no cell of the CSV can run as a formula, and Markdown keeps text as text', async () => {
  const sly = ['=1+1', '+1', '-1', '@A1', '\t=1', ' =1', '\n=1', '＝1', 'a",=1', 'a\n=1', 'a;=1'];
  const turns = sly.map((content, sentAt) => ({
    id: '',
    conversation: 'sly',
    sentAt,
    content,
    corrected: ['sad'],
  }));
  await replaceAll([...database, ...turns.map(turnEntry), titleEntry('sly', '=cmd')]);
  const { data } = Papa.parse(await (await exportFile('csv')).text(), { skipEmptyLines: true });
  expect(data.map((row) => row.length)).toEqual(Array(1 + sly.length + 4).fill(7));
  expect(data.flat().filter((cell) => /(^|[;\n])\s*[=+\-@＝]/.test(cell))).toEqual([]);
  expect(await (await exportFile('md')).text()).toContain(
    String.raw`> \# \<b\>never\</b\> mind 🙂`,
  );
});

test('a replacement character that the person wrote is no sign of damage', async () => {
  const odd = pretty.replace('café', 'caf\ufffd');
  for (const bytes of [odd, `\ufeff${odd}`]) await importFile(new Blob([bytes]));
  expect(JSON.stringify(await loadEverything())).toContain('caf\ufffd');
});

test('an import can write none of storage’s own records', async () => {
  const unread = ['own:lock', 'own:secrets'].map((key) => ({ key, value: { salt: 'x' } }));
  await importFile(fileOf({ ...archive, unread }));
  await writing(async (table) => unread.push(await table.get('own:secrets')));
  expect(unread[2]).toBeUndefined();
  expect(await loadEverything()).toHaveLength(database.length);
});

test('an encrypted export has no words, and opens whole with its passphrase alone', async () => {
  await replaceAll(database);
  const [before, file] = [await loadEverything(), await exportFile('json', 'cafe\u0301 horse')];
  expect(await file.text()).not.toMatch(/exam|passed/i);
  await replaceAll([]);
  await expect(importFile(file)).rejects.toThrow('needs its passphrase');
  await expect(importFile(file, 'wrong horse')).rejects.toThrow('not the file’s passphrase');
  await expect(importFile(file.slice(0, -1), 'café horse')).rejects.toThrow('cut short');
  await expect(importFile(file.slice(0, 60), 'café horse')).rejects.toThrow('cut short');
  expect(await loadEverything()).toEqual([]);
  await importFile(file, 'café horse');
  expect(await loadEverything()).toEqual(before);
});

test('an encrypted export of version 1 opens whole', async () => {
  const file = await (await fetch(encrypted)).blob();
  expect(await importFile(file, 'quiet blue heron')).toMatchObject({ added: 6, items: 1 });
  expect(await loadEverything()).toEqual(expect.arrayContaining(database));
});
