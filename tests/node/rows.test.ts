/** `attune classify FILE`. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import Papa from 'papaparse';
import { afterAll, describe, expect, test } from 'vitest';
import { everyLine } from '../../cli/lines';
import { sourceOf } from '../../cli/rows/sources';

async function itemsIn(name, content, choices = {}) {
  const source = await sourceOf(name, everyLine(Readable.from([Buffer.from(content)])), {
    json: false,
    ...choices,
  });
  return Readable.from(source.items).toArray();
}
const textsIn = async (...given) => (await itemsIn(...given)).map(({ text }) => text);

describe('finds the same texts', () => {
  const TEXTS = ['I passed, at last!', 'She said "no"; I cried at the café.', 'my dog died'];
  const table = (delimiter, header = ['id', 'How was your day?', 'mood']) =>
    Papa.unparse([...(header ? [header] : []), ...TEXTS.map((text, i) => [i, text, 'so so'])], {
      delimiter,
      newline: '\n',
    });

  test.each([
    ['commas', 'a.csv', table(',')],
    ['semicolons and CRLF', 'a.csv', table(';').replaceAll('\n', '\r\n')],
    ['bars and CR', 'a.csv', table('|').replaceAll('\n', '\r')],
    ['tabs in UTF-16', 'a.txt', Buffer.from(`\ufeff${table('\t')}`, 'utf16le')],
    ['Windows-1252', 'a.csv', Buffer.from(table(','), 'latin1')],
    ['a mark and a sep line', 'a.csv', `\ufeffsep=;\n${table(';')}`],
    [
      'a title, and empty rows at the end',
      'a.csv',
      `Survey 2026,,\nExported today\n\n${table(',')}\n,,\n\n`,
    ],
    ['a title that could be a header', 'a.csv', `Feedback\n${table(',')}`],
    [
      'a comma after each row',
      'a.csv',
      table(',', ['id', 'text', 'mood']).replaceAll('so so', 'so so,'),
    ],
    ['a space after each comma', 'a.csv', table(', ', ['id', 'text', 'mood'])],
    ['semicolons in a text file', 'a.txt', table(';')],
    ['no header', 'a.csv', table(',', null)],
    ['an unnamed first column', 'a.csv', table(',', ['', 'text', 'mood'])],
    ['one column with bare commas', 'a.csv', ['text', ...TEXTS].join('\n')],
    ['plain lines', 'a.txt', TEXTS.join('\n')],
    ['JSON Lines', 'a', TEXTS.map((said, id) => JSON.stringify({ id, said })).join('\n\n')],
  ])('with %s', async (_, name, content) => {
    expect(await textsIn(name, content)).toEqual(TEXTS);
  });

  test('and takes a column by name or by number', async () => {
    for (const column of ['MOOD', '3'])
      expect(await textsIn('a.csv', table(','), { column })).toEqual(Array(3).fill('so so'));
    await expect(textsIn('a.csv', table(','), { column: 'nope' })).rejects.toThrow(
      'The columns are: id, How was',
    );
  });
});

test.each([
  ['a.txt', ['I want to give up', 'No, comment', 'fine thanks']],
  ['a.csv', ['I want to give up', 'comment', 'fine thanks']],
  ['a.csv', ['honestly, I want to give up', 'well, it was fine']],
])('takes no text for a title or a header, in %s: %j', async (name, texts) => {
  expect(await textsIn(name, texts.join('\n'))).toEqual(texts);
});

test('a cell may have line breaks, and a quote that is never closed costs one row', async () => {
  const items = await itemsIn(
    'a.csv',
    'id,text\n1,"two\nlines"\n2,"open\n3,fine\n4,"also, fine"\n5,one,too many',
  );
  expect(items.map(({ line, text, problem }) => [line, problem ?? text])).toEqual([
    [2, 'two\nlines'],
    [4, 'A quote is opened and not closed.'],
    [5, 'fine'],
    [6, 'also, fine'],
    [7, 'It has 3 cells, and the table has 2.'],
  ]);
});

test.each([
  ['a.csv', ' \n', 'is empty'],
  ['a.xlsx', 'PK\x03\x04', 'Save a spreadsheet as CSV'],
  ['a.json', '[\n{"text": "hi"}\n]', 'not JSON Lines'],
  ['a.csv', 'a,b\n1,2', 'No column seems to hold text'],
])('refuses %s: %j', async (name, content, cause) => {
  await expect(textsIn(name, content)).rejects.toThrow(cause);
});

describe('the command', () => {
  const folder = mkdtempSync(join(tmpdir(), 'attune-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  function classify(name, content, ...flags) {
    writeFileSync(join(folder, name), content);
    return spawnSync(
      process.execPath,
      ['build/attune.js', 'classify', join(folder, name), ...flags],
      { encoding: 'utf8' },
    );
  }

  test('writes the same rows, marks those it did not read, and scores the rest', () => {
    const rows = [
      'text;group;sum',
      'I am so grateful to my friend;Grateful;-5',
      ';;',
      'Сегодня плохой день;sad;=1+1',
      'I am so proud of my son;sad;@x',
      'a;b;c;d',
      'I am so grateful;happy;1',
    ];
    const { status, stdout, stderr } = classify('a.csv', rows.join('\n'), '--gold', 'group');
    const { data, meta } = Papa.parse(stdout.trim());
    expect(meta.delimiter).toBe(';');
    expect(data.map((cells) => [cells[2], cells[3], cells[8]])).toEqual([
      ['sum', 'feeling', 'status'],
      ['-5', 'grateful', 'ok'],
      ['', '', 'blank'],
      ["'=1+1", '', 'not English'],
      ["'@x", 'proud', 'ok'],
      ['c', '', 'error'],
      ['1', 'grateful', 'ok'],
    ]);
    expect(data[0][5]).toBe('attune_group');
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /line 6: It has 4 cells.*as feelings: accuracy 50\.0%.*on 2 rows.*happy \(1, not scored\)/s,
    );
  });

  test('keeps a JSON line as it was written, and will not write over its input', () => {
    const line = '{"id": 12345678901234567890, "text": "my dog died"}';
    expect(classify('a.jsonl', line).stdout).toMatch(
      /^\{"id": 12345678901234567890, .*"group":"disappointed"/,
    );
    expect(classify('a.jsonl', line, '--out', join(folder, 'a.jsonl')).stderr).toContain(
      'must not be the file',
    );
    expect(readFileSync(join(folder, 'a.jsonl'), 'utf8')).toBe(line);
  });

  test('ends quietly on a closed pipe', () => {
    writeFileSync(join(folder, 'long.txt'), 'hello there\n'.repeat(5000));
    const command = `set -o pipefail; "${process.execPath}" build/attune.js classify "${folder}/long.txt" | head -1`;
    expect(spawnSync('bash', ['-c', command], { encoding: 'utf8' })).toMatchObject({
      status: 0,
      stderr: 'Reading each line as one text. For a table, give --separator.\n',
    });
  });
});
