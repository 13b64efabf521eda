/** Cuts lines into rows of cells. A stray quote costs no row but its own. */
import Papa from 'papaparse';
import { InputError } from '../../common/errors';
import type { Line } from '../lines';

export const QUOTES = ['csv', 'text'] as const;

export interface Dialect {
  /** With none, a row is one cell. */
  separator: string | undefined;
  /** Whether quotes enclose cells, or are part of the text, if the user has said. */
  quotes: (typeof QUOTES)[number] | undefined;
}

export interface Row {
  /** Its first line in the file. */
  line: number;
  cells: string[];
  problem?: string;
}

/** A cell in quotes may run over this many lines. */
const MAX_ROW_LINES = 500;

export const filledIn = ({ cells }: Row): number => cells.filter((cell) => cell.trim()).length;

const split = (text: string, { separator }: Dialect): string[] =>
  separator ? text.split(separator) : [text];

/** Whether lines that two quotes would join each look like a whole row, as after a stray quote. */
function lookLikeRows(lines: Line[], width: number, dialect: Dialect): boolean {
  const rows = lines.filter(({ text }) => text.trim()).map(({ text }) => split(text, dialect));
  // In a sentence a space follows a comma or a semicolon.
  const isRow = (cells: string[]): boolean =>
    cells.length >= width && (dialect.separator === '\t' || /^\S/.test(cells[1] ?? ''));
  return rows.length > 1 && width > 1 && rows.every(isRow);
}

/** Takes the first row off `lines`. Gives nothing if it needs more of them to tell where that ends. */
function takeRow(lines: Line[], dialect: Dialect, isEnd: boolean): Row | undefined {
  const [first] = lines;
  if (!first) return undefined;
  const { separator, quotes } = dialect;
  const config = { delimiter: separator ?? '\0', newline: '\n' } as const;
  let text = '';
  let isOpen = false;
  for (const [index, line] of quotes === 'text' ? [] : lines.entries()) {
    text += index > 0 ? `\n${line.text}` : line.text;
    if (index > 0 && !line.text.includes('"')) continue;
    const { data, errors } = Papa.parse<string[]>(text, config);
    const [cells = ['']] = data;
    isOpen = errors.length > 0 && errors.every(({ code }) => code === 'MissingQuotes');
    if (isOpen) continue;
    if (errors.length > 0 || data.length > 1) break;
    if (!quotes && lookLikeRows(lines.slice(0, index + 1), cells.length, dialect)) {
      // Many programs write TSV with its quotes as they are, and next to none puts a tab in a cell.
      if (separator === '\t') break;
      throw new InputError(
        `Quotes join lines ${first.number} to ${line.number}, which each look like a row. Give --quotes text if they are rows, or --quotes csv if they are one.`,
      );
    }
    lines.splice(0, index + 1);
    return { line: first.number, cells };
  }
  if (isOpen && !isEnd && lines.length < MAX_ROW_LINES) return undefined;

  lines.shift();
  const cells = split(first.text, dialect);
  const isStray = quotes === 'text' || separator === undefined || separator === '\t';
  const isUnclosed = !isStray && cells.some((cell) => /^"[^"]*$/.test(cell));
  const problem =
    'A quote is opened and not closed. If it is part of the text, give --quotes text.';
  return { line: first.number, cells, ...(isUnclosed && { problem }) };
}

export function rowsIn(lines: Line[], dialect: Dialect): Row[] {
  const [rest, rows]: [Line[], Row[]] = [[...lines], []];
  for (let row; (row = takeRow(rest, dialect, true));) rows.push(row);
  return rows;
}

export async function* streamRows(
  lines: AsyncIterable<Line>,
  dialect: Dialect,
): AsyncGenerator<Row> {
  const waiting: Line[] = [];
  for await (const line of lines) {
    waiting.push(line);
    for (let row; (row = takeRow(waiting, dialect, false));) yield row;
  }
  yield* rowsIn(waiting, dialect);
}
