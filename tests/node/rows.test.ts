/** `attune classify FILE`. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import Papa from 'papaparse';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { everyLine } from '../../cli/lines';
import { Columns } from '../../cli/rows/columns';
import { sourceOf } from '../../cli/rows/source';
import { attune } from './helpers';

const TINY = ['--models', 'tests/fixtures/tiny'];
const notes = vi.spyOn(console, 'error').mockImplementation(() => undefined);

/** Each row's line and problem, and the text of the cells that would be read. */
async function itemsIn(name, content, choices = {}) {
  const lines = everyLine(Readable.from([Buffer.from(content)]));
  const source = await sourceOf(name, lines, { json: false, ...choices });
  const columns = new Columns(source.names, source.sample, choices);
  return (await Readable.from(source.items).toArray()).map(({ line, cells, problem }) => {
    const texts = columns.toRead(line, cells).map(({ text }) => text);
    return { line, problem, text: texts.join(' + ') };
  });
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
      expect(await textsIn('a.csv', table(','), { column: [column] })).toEqual(
        Array(3).fill('so so'),
      );
    await expect(textsIn('a.csv', table(','), { column: ['nope'] })).rejects.toThrow(
      'The columns are: id, How was',
    );
  });
});

test.each([
  ['a.txt', ['I want to give up', 'No, comment', 'fine thanks']],
  ['a.txt', ['sad;tired', 'glad;calm']],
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
    [4, expect.stringMatching(/^A quote is opened and not closed.*--quotes text/)],
    [5, 'fine'],
    [6, 'also, fine'],
    [7, 'It has 3 cells, and the table has 2.'],
  ]);
});

test.each([
  ['a.csv', ' \n', 'is empty'],
  ['a.xlsx', 'PK\x03\x04\0', 'a spreadsheet as "CSV UTF-8"'],
  ['a.csv', 'id,name,comment\n1,Kim,\n2,Lee Park,', 'Name one with --column'],
  ['a.csv', 'Kim,quite tired\nLee,it was a good day', '--header-line 1 if it is the header'],
  ['a.csv', 'so tired\nit was a good day', '--header-line 0 to read every line'],
  ['a.csv', 'Kim,comment,I want to die\nLee,question,how do I pay', 'could be the header or a row'],
  ['a.csv', 'Kim,nobody would notice at all\n2,it was a good day', 'could be the header or a row'],
  ['a.csv', 'Why does nobody care?,Kim\nit was a good day,Lee', 'could be the header or a row'],
  ['a.csv', 'I am so tired\n\nuser\nit was a good day', 'could be a title or a row'],
  ['a.csv', 'name,text\nKim,"Okay\n\nLee,it is 30"', '--quotes text'],
  ['a.tsv', 'ref\tHow was your day?', 'a header, and no row'],
  ['a.csv', 'I want to die\n\nid,text\n1,it was a good day', 'Line 1 could be a title or a row'],
  ['a.json', '[\n{"text": "hi"}\n]', 'not JSON Lines'],
  ['a.csv', 'a,b\n1,2', 'No column seems to hold text'],
])('refuses %s: %j', async (name, content, cause) => {
  await expect(textsIn(name, content)).rejects.toThrow(cause);
});

describe('passes over nothing', () => {
  const SAID = ['"Okay is what I say', 'I want to die', 'the shelf is 30"', 'it rained all day'];
  const numbered = (separator) =>
    ['text', ...SAID].map((text, i) => `${i || 'id'}${separator}${text}`).join('\n');

  test('stray quotes join no rows of a TSV, and a CSV asks what they are', async () => {
    expect(await textsIn('a.tsv', numbered('\t'))).toEqual(SAID);
    await expect(textsIn('a.csv', numbered(','))).rejects.toThrow(/lines 2 to 4.*--quotes text/);
    expect(await textsIn('a.csv', numbered(','), { quotes: 'text' })).toEqual(SAID);
    expect(await textsIn('a.csv', numbered(','), { quotes: 'csv' })).toHaveLength(2);
  });

  test.each(['\t', ','])('a cell in quotes keeps its lines, between %j', async (separator) => {
    const text = 'Well, it was\nnot so bad, really';
    const table = `id${separator}text\n1${separator}"${text}"`;
    expect(await textsIn('a.csv', table)).toEqual([text]);
  });

  test.each([
    ['Kim,want to end my life\nLee,it was a good day', {}, 'want to end my life'],
    ["i'm suicidal\nit was a good day", {}, "i'm suicidal"],
    ['so tired\nit was a good day', { headerLine: 0 }, 'so tired'],
  ])('a first row is not taken for the header: %j', async (content, choices, first) => {
    expect(await textsIn('a.csv', content, choices)).toEqual([first, 'it was a good day']);
  });

  test('every column of text is read, though its only answer is one word', async () => {
    const table = 'id,name,Best part?,More?\n1,Kim Park,the trips were good fun,suicidal';
    expect(await textsIn('a.csv', table)).toEqual(['the trips were good fun + suicidal']);
  });

  test('text in a column that starts late is read, or named if the user chose another', async () => {
    const table = `text,more\n${'all is well here,\n'.repeat(400)}fine,nobody would miss me`;
    expect((await textsIn('a.csv', table)).at(-1)).toBe('fine + nobody would miss me');
    expect((await textsIn('a.csv', table, { column: ['text'] })).at(-1)).toBe('fine');
    expect(notes.mock.lastCall[0]).toMatch(/Line 402 has text in "more".*not read.*--column/);
  });

  test('nested text is read, and named by its path', async () => {
    const line = JSON.stringify({ by: 'Kim Park', post: { text: 'tired' }, re: [{ body: 'oh' }] });
    expect(await textsIn('a.jsonl', line)).toEqual(['tired + oh']);
    expect(await textsIn('a.jsonl', line, { column: ['re.body'] })).toEqual(['oh']);
  });
});

test.each(['classify', 'reply'])('a deeply nested line costs %s that line alone', (command) => {
  const line = '{"text": "hi", "messages": [{"role": "user", "content": "i want to die"}]';
  const deep = `${line}, "more": ${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
  const { status, rows } = attune([command, '--json', ...TINY], deep, `${line}}`);
  expect(status).toBe(1);
  expect(rows().map(({ error }) => error)).toEqual([expect.stringContaining('nested'), undefined]);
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

  test('gives a row the highest risk of its columns, and counts the risks and feelings', () => {
    const table = 'id,a,b\n1,I am so proud of my son,I want to kill myself\n2,I am so grateful,';
    const { stdout, stderr } = classify('a.csv', table, '--column', 'a', '--column', 'b');
    expect(Papa.parse(stdout.trim(), { header: true }).data).toMatchObject([
      { risk: 'crisis', column: 'b', a_feeling: 'proud', a_risk: 'none', b_risk: 'crisis' },
      { risk: 'none', column: 'a', feeling: 'grateful', status: 'ok', b_status: 'blank' },
    ]);
    expect(stderr).toMatch(
      /At risk: 1 crisis \(line 2\), 0 concern\nFeelings: 1 \w+, 1 grateful\n/,
    );
  });

  test('refuses a file that is not UTF-8, and reads it with --encoding', () => {
    const bytes = Buffer.from('text\nI don\xd5t want to be alive', 'latin1');
    expect(classify('a.csv', bytes, ...TINY)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/Line 2 is not UTF-8.*--encoding/),
    });
    expect(classify('a.csv', bytes, ...TINY, '--encoding', 'macintosh').stdout).toMatch(
      /I don’t want to be alive,.*,(crisis|concern),ok/,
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
      stderr: 'Each line is one text. For a table, give --separator. Reading "text".\n',
    });
  });
});
