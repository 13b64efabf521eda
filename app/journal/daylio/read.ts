/** Reads Daylio's CSV export, or names the reason why it can't. */
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import Papa from 'papaparse';
import { InputError } from '../../../common/errors';
import { addDays, today } from '../dates';
import { contradicts, dayIn, timeIn, type Order } from './moments';

export const MAX_DAYLIO_MB = 20;
export const MAX_DAYLIO_ROWS = 50_000;

export interface DaylioEntry {
  day: string;
  time: string | undefined;
  /** Its name, which the person may have chosen. The export does not say how good it is. */
  mood: string;
  activities: string[];
  note: string;
}

interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cell: (column: string) => string;
}

const HOW_TO_EXPORT = 'In Daylio, choose More, Export Entries, and CSV.';
/** The line that names the columns. Its "mood" has the delimiter on one side at least. */
const HEADER = /^(?=.*date).*?(?:([,;\t|])[" ]*mood\b|^[" ]*mood[" ]*([,;\t|]))/im;

async function textOf(file: Blob): Promise<string> {
  if (file.size > MAX_DAYLIO_MB * 1e6) {
    throw new InputError(
      `The file has ${Math.ceil(file.size / 1e6)} MB, and the limit is ${MAX_DAYLIO_MB}.`,
    );
  }
  const start = await file.slice(0, 4).text();
  if (/^(PK\p{Cc}|%PDF)/u.test(start)) {
    const kind = start === '%PDF' ? 'a PDF' : 'a backup or a workbook';
    throw new InputError(`The file is ${kind}, and not CSV. ${HOW_TO_EXPORT}`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(
      'The file is not UTF-8 text. Save it as “CSV UTF-8”, or export it from Daylio again.',
    );
  }
}

function rowsIn(whole: string): Row[] {
  const text = whole.replace(/\r+\n?/g, '\n');
  const header = HEADER.exec(text.slice(0, 5000));
  if (!header) {
    const cause = !text.trim()
      ? 'The file is empty.'
      : text.includes('\0')
        ? 'The file is not UTF-8 text.'
        : 'The file has no line that names the columns “full_date” and “mood”.';
    throw new InputError(`${cause} ${HOW_TO_EXPORT}`);
  }
  const firstNumber = text.slice(0, header.index).split('\n').length;
  const { data, errors } = Papa.parse<string[]>(text.slice(header.index), {
    delimiter: header[1] ?? header[2] ?? ',',
    newline: '\n',
  });
  if (errors[0]) {
    throw new InputError(
      `Row ${firstNumber + (errors[0].row ?? 0)} has a quotation mark that is out of place or never closed.`,
    );
  }
  const namesIn = (cells: string[]): string[] =>
    cells.map((name) => name.trim().toLowerCase().replace(/[ -]/g, '_'));
  const names = namesIn(data[0] ?? []);
  const width = names.findLastIndex(Boolean) + 1;
  if (!names.includes('full_date') && !(names.includes('year') && names.includes('date')))
    throw new InputError(`The file has no column “full_date”. ${HOW_TO_EXPORT}`);
  if (data.length > MAX_DAYLIO_ROWS + 2)
    throw new InputError(`The file has over ${MAX_DAYLIO_ROWS.toLocaleString('en')} rows.`);

  return data.flatMap((cells, index) => {
    const number = firstNumber + index;
    // Two exports that were joined have the header twice.
    const isHeader = namesIn(cells).join() === names.join();
    if (isHeader || cells.every((cell) => !cell.trim())) return [];
    if (cells.slice(width).some((cell) => cell.trim()))
      throw new InputError(`Row ${number} has more cells than there are columns.`);
    return { number, cell: (column: string) => cells[names.indexOf(column)]?.trim() ?? '' };
  });
}

/** The oldest exports have the year in a column of its own. */
const dateOf = ({ cell }: Row): string =>
  cell('full_date') || (cell('year') && `${cell('year')} ${cell('date')}`);

/** A spreadsheet writes 2026-02-01 as 01/02/2026 or 02/01/2026. The other dates or the weekdays tell which. */
function orderOf(rows: Row[]): Order {
  const differing = rows.filter(
    (row) => dayIn(dateOf(row), 'day-first') !== dayIn(dateOf(row), 'month-first'),
  );
  const fits = (order: Order): boolean =>
    differing.every((row) => {
      const day = dayIn(dateOf(row), order);
      return day && !contradicts(row.cell('weekday'), day);
    });
  const [row] = differing;
  if (!row || fits('day-first') !== fits('month-first'))
    return fits('day-first') ? 'day-first' : 'month-first';
  throw new InputError(
    `Row ${row.number} has the date “${dateOf(row)}”, and the file does not settle whether days or months come first. Write the dates as in 2026-03-09, or export it from Daylio again.`,
  );
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

/** Daylio's editor leaves its own few tags in a note. Any other angle bracket is the person's. */
function plainNote(note: string): string {
  return note
    .replace(/<br ?\/?>|<\/(?:p|div|li)>/gi, '\n')
    .replace(/<li>/gi, '• ')
    .replace(/<\/?(?:b|i|u|s|p|div|ul|ol|em|strong|strike)>/gi, '')
    .replace(/&(amp|lt|gt|quot|nbsp);/g, (whole, name: string) => ENTITIES[name] ?? whole)
    .trim();
}

const tidy = (name: string): string => name.normalize().replace(/\s+/g, ' ');

function entryIn(row: Row, order: Order, lastDay: string): DaylioEntry {
  const { number, cell } = row;
  const refuse = (what: string, value: string, why = 'which can’t be read'): never => {
    const found = value ? `the ${what} “${value.slice(0, 40)}”, ${why}` : `no ${what}`;
    throw new InputError(`Row ${number} has ${found}. Mend that row, or delete it.`);
  };
  const day = dayIn(dateOf(row), order) ?? refuse('date', dateOf(row));
  if (day > lastDay) refuse('date', dateOf(row), 'which is still to come');
  const activities = tidy(cell('activities')).split('|');
  return {
    day,
    time: cell('time') ? (timeIn(cell('time')) ?? refuse('time', cell('time'))) : undefined,
    mood: tidy(cell('mood')).toLowerCase() || refuse('mood', ''),
    activities: [...new Set(activities.map((name) => name.trim()).filter(Boolean))],
    note: [cell('note_title'), plainNote(cell('note'))].filter(Boolean).join('\n'),
  };
}

/** It gives all of the file's entries, or throws. */
export async function readDaylio(file: Blob): Promise<DaylioEntry[]> {
  const rows = rowsIn(await textOf(file));
  if (rows.length === 0) throw new InputError('The file has no entries.');
  const [order, lastDay] = [orderOf(rows), addDays(today(), 1)];
  return rows.map((row) => entryIn(row, order, lastDay));
}
