/** Works out from a table's first lines what parts its cells, and which row is its header. */
import type { Line } from '../lines';
import { isNamed, isTextName, wordsIn } from './columns';
import { rowsIn, type Row } from './records';

const SEPARATORS = ['\t', ';', ',', '|'];
/** The header is looked for among this many rows. */
const TITLE_ROWS = 12;

export interface Layout {
  separator: string | undefined;
  width: number;
  /** Absent in a table with no header. */
  header: Row | undefined;
  /** The line at which the data starts. What is above it and the header is a title. */
  firstLine: number;
  sample: string[][];
}

export interface Hints {
  /** Whether the file's name says that it is a table. */
  isTable: boolean;
  /** The columns that were asked for. */
  names: string[];
  mayHaveHeader: boolean;
}

const filled = ({ cells }: Row): string[] => cells.filter((cell) => cell.trim() !== '');

function commonest(values: number[]): number {
  const count = (value: number): number => values.filter((each) => each === value).length;
  return values.reduce(
    (best, value) =>
      count(value) > count(best) || (count(value) === count(best) && value > best) ? value : best,
    1,
  );
}

function isData(row: Row, below: Row[]): boolean {
  const isRepeated = (cell: string, index: number): boolean =>
    cell !== '' && below.some(({ cells }) => cells[index] === cell);
  const isSentence = (cell: string): boolean =>
    wordsIn(cell) > 3 && !/[?:)]$/.test(cell.trim()) && /[.!]$|^(?:i|my|we)\b/i.test(cell.trim());
  return row.cells.some(
    (cell, index) =>
      /^\s*-?\d[\d.,:/ T-]*$/.test(cell) || isRepeated(cell, index) || isSentence(cell),
  );
}

interface Reading extends Layout {
  /** The share of the rows that have the table's width. */
  fit: number;
  isHeaderKnown: boolean;
}

function readingWith(
  lines: Line[],
  separator: string | undefined,
  { names, mayHaveHeader }: Hints,
): Reading {
  const rows = rowsIn(lines, separator).filter((row) => filled(row).length > 0);
  const usual = commonest(rows.map(({ cells }) => cells.length));
  const top = rows.slice(0, TITLE_ROWS).filter(({ cells }) => cells.length >= usual);
  const has = (test: (cell: string) => boolean): Row | undefined =>
    top.find(({ cells }) => cells.some(test));
  const full = top.find((row) => filled(row).length >= Math.min(2, usual));
  const asked = has((cell) => names.some((name) => !/^\d+$/.test(name) && isNamed(cell, name)));
  // A short answer further down, such as "comment", is no header.
  const named = top.find(
    (row, index) =>
      row.cells.some(isTextName) &&
      top.slice(0, index).every((above) => filled(above).length < Math.max(2, filled(row).length)),
  );
  const known = mayHaveHeader ? (asked ?? named) : undefined;
  const first = known ?? full ?? rows[0];
  const rest = rows.filter(({ line }) => line > (first?.line ?? 0));
  const isPlausible =
    first &&
    !isData(first, rest) &&
    (usual > 1 || wordsIn(first.cells[0]) <= 2 || first.cells[0]?.trim().endsWith('?'));
  const header = known ?? (mayHaveHeader && isPlausible ? first : undefined);
  const width = header?.cells.length ?? usual;
  const data = header ? rest : rows;
  return {
    separator,
    width,
    header,
    firstLine: header ? header.line + 1 : 1,
    sample: data.map(({ cells }) => cells),
    fit:
      data.length > 0 ? data.filter(({ cells }) => cells.length === width).length / data.length : 1,
    isHeaderKnown: known !== undefined,
  };
}

/** Gives nothing for plain text, in which commas and quotes are only punctuation. */
export function layoutOf(lines: Line[], hints: Hints): Layout | undefined {
  const declared = /^"?sep=(.)"?$/.exec(lines[0]?.text ?? '')?.[1];
  const isMeant = hints.isTable || hints.names.length > 0 || declared !== undefined;
  const isSure = ({ separator, fit, header, isHeaderKnown }: Reading): boolean =>
    isHeaderKnown || (separator === '\t' && fit > 0.8) || (isMeant && fit > (header ? 0.5 : 0.9));
  const worth = ({ fit, isHeaderKnown, width }: Reading): number =>
    Number(isHeaderKnown) + fit + width / 1000;
  const [best] = (declared ? [declared] : SEPARATORS)
    .map((separator) => readingWith(lines, separator, hints))
    .filter((reading) => reading.width > 1 && isSure(reading))
    .sort((a, b) => worth(b) - worth(a));
  const single = readingWith(lines, undefined, hints);
  if (best && (best.isHeaderKnown || !single.isHeaderKnown)) return best;
  return isMeant ? single : undefined;
}
