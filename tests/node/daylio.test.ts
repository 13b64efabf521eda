/** Daylio's CSV export, as it comes and as people save it again. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { checkInOf, notYetHere, wordFor } from '../../app/journal/daylio/merge';
import { timeIn } from '../../app/journal/daylio/moments';
import { readDaylio } from '../../app/journal/daylio/read';

const CSV = readFileSync('tests/fixtures/daylio.csv', 'utf8').slice(1);
const read = (contents) => readDaylio(new Blob([contents]));
const dated = (form, text = CSV) => text.replace(/^(\d{4})-(\d\d)-(\d\d)/gm, form);

const ENTRIES = [
  {
    day: '2026-03-14',
    time: '21:05',
    mood: 'rad',
    activities: ['running', 'friends'],
    note: 'Park day\nCafé after, with Zoë\nSaid "again next week", and meant it',
  },
  {
    day: '2026-03-03',
    time: '00:10',
    mood: 'frazzled',
    activities: ['work', 'bad sleep'],
    note: 'Too much; 2 < 3 & no time',
  },
  { day: '2026-03-02', time: '12:30', mood: 'meh', activities: [], note: '' },
  { day: '2026-02-01', time: '08:00', mood: 'tired', activities: ['family'], note: '=1+1' },
];

const delimited = (delimiter) => Papa.unparse(Papa.parse(CSV).data, { delimiter });

test.each([
  ['as it comes', `\ufeff${CSV}`],
  ['with semicolons and CRLF', `sep=;\r\n${delimited(';')}`],
  ['as Excel’s Unicode text', Buffer.from(`\ufeff${delimited('\t')}`, 'utf16le')],
  ['under a title, with empty rows', `My moods,,\n\n${CSV.replaceAll('"\n', '"\n,,,\n')}`],
  ['with British dates', dated('$3/$2/$1')],
  ['with American dates', dated('$2/$3/$1')],
  ['with line breaks in a note', CSV.replace('<br>', '\r\n')],
])('it reads the same %s', async (_, contents) => {
  expect(await read(contents)).toEqual(ENTRIES);
});

test('the oldest exports, with a year and no title, are read', async () => {
  const old = 'year,date,weekday,time,mood,activities,note\n2018,18 May,Friday,23:54,good,"a",""';
  expect(await read(old)).toMatchObject([{ day: '2018-05-18', time: '23:54', mood: 'good' }]);
});

test('weekdays settle the order of a date, and without them it is refused', async () => {
  const file = (weekday) => `full_date,weekday,mood\n01/02/2026,${weekday},good`;
  expect((await read(file('Sunday')))[0].day).toBe('2026-02-01');
  expect((await read(file('Friday')))[0].day).toBe('2026-01-02');
  await expect(read(file('domenica'))).rejects.toThrow(/Row 2 has the date “01\/02\/2026”.*first/);
});

test.each(['9:05\u202fPM', '09:05 p.\u00a0m.', '21.05', '21:05:00', '21 h 05', '午後9:05'])(
  'the time %s',
  (time) => expect(timeIn(time)).toBe('21:05'),
);

test.each(
  [
    ['', 'is empty'],
    ['PK\x03\x04', 'a backup or a workbook'],
    ['name,age\nJo,3', 'no line that names the columns'],
    [Buffer.from(CSV, 'latin1'), 'not UTF-8'],
    [CSV.split('\n')[0], 'no entries'],
    [CSV.slice(0, -3), 'Row 5 has a quotation mark'],
    [CSV.replace('2026-03-03', '2026-02-30'), 'Row 3 has the date “2026-02-30”'],
    [CSV.replace('2026-03-03', '2926-03-03'), 'still to come'],
    [CSV.replace('12:30 pm', '25:30'), 'Row 4 has the time “25:30”'],
    [CSV.replace('meh', ''), 'Row 4 has no mood'],
    [CSV.replace('"=1+1"', 'one, two'), 'Row 5 has more cells'],
    ['x'.repeat(20_000_001), 'the limit is 20'],
  ].map((each) => each.toReversed()),
)('a file is refused with: %s', async (cause, contents) => {
  await expect(read(contents)).rejects.toThrow(cause);
});

test('a mood is never guessed, and an entry never comes in twice', () => {
  expect(ENTRIES.map(({ mood }) => wordFor(mood))).toEqual(['great', undefined, 'meh', 'tired']);
  const here = ENTRIES.slice(1).map((entry) => checkInOf(entry, 'meh'));
  here[0].note = 'changed since';
  const sameMinute = { ...ENTRIES[2], mood: 'good' };
  expect(notYetHere([sameMinute, ...ENTRIES, ENTRIES[0]], here)).toEqual([sameMinute, ENTRIES[0]]);
});
