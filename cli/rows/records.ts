/** Cuts lines into rows of cells. A quote that is never closed costs its own row alone. */
import Papa from 'papaparse';
import type { Line } from '../lines';

export interface Row {
  /** Its first line in the file. */
  line: number;
  cells: string[];
  problem?: string;
}

/** A cell in quotes may run over this many lines. */
const MAX_ROW_LINES = 500;

/** With no separator, a row is one cell, which may still be in quotes. */
function cellsOf(text: string, separator: string | undefined): string[] | 'unclosed' | 'malformed' {
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter: separator ?? '\0',
    newline: '\n',
  });
  if (errors.length === 0 && data.length <= 1) return data[0] ?? [''];
  return errors.every(({ code }) => code === 'MissingQuotes') && data.length === 1
    ? 'unclosed'
    : 'malformed';
}

/** Takes the first row off `lines`. Gives nothing if it needs more of them to tell where that ends. */
export function takeRow(
  lines: Line[],
  separator: string | undefined,
  isEnd: boolean,
): Row | undefined {
  const [first] = lines;
  if (!first) return undefined;
  let text = '';
  for (const [index, line] of lines.entries()) {
    text += index > 0 ? `\n${line.text}` : line.text;
    if (index > 0 && !line.text.includes('"')) continue;
    const cells = cellsOf(text, separator);
    if (cells === 'unclosed') continue;
    if (cells === 'malformed') return asWritten(lines, first, separator);
    lines.splice(0, index + 1);
    return { line: first.number, cells };
  }
  if (!isEnd && lines.length < MAX_ROW_LINES) return undefined;
  return asWritten(lines, first, separator);
}

/** Many programs write quotes as they are. Where commas part the cells, that can't be trusted. */
function asWritten(lines: Line[], { number, text }: Line, separator: string | undefined): Row {
  lines.shift();
  const cells = separator ? text.split(separator) : [text];
  const isUnclosed =
    cells.some((cell) => /^"[^"]*$/.test(cell)) && separator !== undefined && separator !== '\t';
  return {
    line: number,
    cells,
    ...(isUnclosed && { problem: 'A quote is opened and not closed.' }),
  };
}

export function rowsIn(lines: Line[], separator: string | undefined): Row[] {
  const [rest, rows]: [Line[], Row[]] = [[...lines], []];
  for (let row; (row = takeRow(rest, separator, true));) rows.push(row);
  return rows;
}

export async function* streamRows(
  lines: AsyncIterable<Line>,
  separator: string | undefined,
): AsyncGenerator<Row> {
  const waiting: Line[] = [];
  for await (const line of lines) {
    waiting.push(line);
    for (let row; (row = takeRow(waiting, separator, false));) yield row;
  }
  yield* rowsIn(waiting, separator);
}
