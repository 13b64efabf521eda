/** Works out from a table's first lines what parts its cells, and which row is its header. */
import type { Line } from '../lines';
import { isNamed, isTextName, wordsIn } from './columns';
import { rowsIn, type Row } from './records';

const SEPARATORS = ['\t', ';', ',', '|', ', '];
/** The header is looked for among this many rows. */
const TITLE_ROWS = 12;

export interface Layout {
  separator: string | undefined;
  width: number;
  /** Absent in a table with no header. What is above it is a title. */
  header: Row | undefined;
  sample: string[][];
}

export interface Hints {
  /** Whether the file's name says that it is a table. */
  isTable: boolean;
  /** The columns that were asked for. */
  names: string[];
  separator: string | undefined;
  /** The header's line, or 0 for none, if the user has said. */
  headerLine: number | undefined;
}

const isFilled = (cell: string): boolean => cell.trim() !== '';
const filled = ({ cells }: Row): number => cells.filter(isFilled).length;
/** Its width, less the empty cells at its end. */
const reach = ({ cells }: Row): number => cells.findLastIndex(isFilled) + 1;
const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.length > 0 ? items.filter(test).length / items.length : 1;

/** On a tie, the largest. */
function commonest(values: number[]): number {
  const count = (value: number): number => values.filter((each) => each === value).length;
  return [...new Set(values)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 1;
}

function isData(row: Row, below: Row[]): boolean {
  const isRepeated = (cell: string, index: number): boolean =>
    isFilled(cell) && below.some(({ cells }) => cells[index] === cell);
  const isSaid = (cell: string): boolean =>
    wordsIn(cell) > 2 &&
    (/\b(?:i|my|we)\b/i.test(cell) || /[.!]$/.test(cell.trim())) &&
    !/\byour?\b/i.test(cell);
  const isNumber = (cell: string): boolean =>
    /^\s*-?\d[\d.,:/ T-]*$/.test(cell) && !/^20\d\d$/.test(cell);
  return row.cells.some((cell, index) => isNumber(cell) || isRepeated(cell, index) || isSaid(cell));
}

/** A row that has a column's name in it, with nothing above it that could be data. */
function namedHeader(top: Row[], names: string[]): Row | undefined {
  const isAsked = (cell: string): boolean =>
    names.some((name) => !/^\d+$/.test(name) && isNamed(cell, name));
  const isUnderTitle = (row: Row, index: number): boolean => {
    const above = top.slice(0, index);
    const isSetApart = row.line > (above.at(-1)?.line ?? -1) + 1 && index <= 2;
    return isSetApart || above.every((each) => filled(each) < filled(row) && !isData(each, []));
  };
  return (
    top.find(({ cells }) => cells.some(isAsked)) ??
    top.find((row, index) => row.cells.some(isTextName) && isUnderTitle(row, index))
  );
}

interface Reading extends Layout {
  /** The share of the rows that have the table's width. */
  fit: number;
  isHeaderKnown: boolean;
  /** Whether its separators are mostly punctuation, with a space after. */
  isProse: boolean;
}

function readingWith(
  lines: Line[],
  separator: string | undefined,
  { names, headerLine }: Hints,
): Reading {
  const rows = rowsIn(lines, separator).filter((row) => filled(row) > 0);
  const usual = commonest(rows.map(({ cells }) => cells.length));
  const top = rows.slice(0, TITLE_ROWS);
  const below = (row: Row): Row[] => rows.filter(({ line }) => line > row.line);
  const named = namedHeader(separator ? top.filter(({ cells }) => cells.length > 1) : top, names);
  const known = headerLine === undefined ? named : rows.find(({ line }) => line === headerLine);

  const first = top.find(
    (row) => filled(row) >= Math.max(Math.min(2, usual), 0.6 * commonest(rows.map(filled))),
  );
  const isHeading = (cell = ''): boolean =>
    (wordsIn(cell) <= 2 && !/[.!,]/.test(cell)) || /\byour?\b.*\?$/i.test(cell.trim());
  const isPlausible =
    first && !isData(first, below(first)) && (usual > 1 || isHeading(first.cells[0]));
  const header = known ?? (headerLine === undefined && isPlausible ? first : undefined);
  const [width, data] = header ? [header.cells.length, below(header)] : [usual, rows];
  const isSpaced = (cell: string): boolean => separator === ', ' || /^ \S/.test(cell);
  return {
    separator,
    width,
    header,
    sample: data.map(({ cells }) => cells),
    fit: shareOf(data, (row) => row.cells.length >= width && reach(row) <= width),
    isHeaderKnown: known !== undefined,
    isProse:
      shareOf(
        rows.flatMap(({ cells }) => cells.slice(1)),
        isSpaced,
      ) > 0.8,
  };
}

/** Gives nothing for plain text, in which commas and quotes are only punctuation. */
export function layoutOf(lines: Line[], hints: Hints): Layout | undefined {
  const declared = hints.separator ?? /^"?sep=(.)"?$/.exec(lines[0]?.text ?? '')?.[1];
  if (declared) return readingWith(lines, declared, hints);
  const isMeant = hints.isTable || hints.names.length > 0 || Boolean(hints.headerLine);
  const isSure = ({ separator, fit, header, isHeaderKnown, isProse }: Reading): boolean => {
    if (isHeaderKnown)
      return fit > 0.8 || (isMeant && header?.line === lines[0]?.number) || (isMeant && !isProse);
    if (separator === '\t') return fit > (isMeant ? 0.5 : 0.8);
    return !isProse && (isMeant ? fit > (header ? 0.5 : 0.9) : header !== undefined && fit > 0.95);
  };
  const worth = ({ fit, isHeaderKnown, width }: Reading): number =>
    Number(isHeaderKnown) + fit + width / 1000;
  const [best] = SEPARATORS.map((separator) => readingWith(lines, separator, hints))
    .filter((reading) => reading.width > 1 && isSure(reading))
    .sort((a, b) => worth(b) - worth(a));
  return best ?? (isMeant ? readingWith(lines, undefined, hints) : undefined);
}
