/** Finds a table's separator and header in its first lines, or refuses where it can't tell. */
import { InputError } from '../../common/errors';
import type { Line } from '../lines';
import { isNamed, isText, isTextName, showsRisk } from './columns';
import { filledIn, rowsIn, type Dialect, type Row } from './records';
import type { Choices } from './source';

const SEPARATORS = ['\t', ';', ',', '|', ', '];
/** The header is looked for among this many rows. */
const TITLE_ROWS = 12;
const USUAL_NAME = /^(?:(?:\w+_)?id|name|date|time(?:stamp)?|label|category|author|user)$/i;
const NUMBER = /^\s*-?\d[\d.,:/ TZ+-]*$/;
const FIRST_PERSON = /\b(?:i|im|me|my|myself)\b/i;
/** Excel's way to state the separator, on a first line of its own. */
export const SEP_LINE = /^"?sep=(.)"?$/;

export interface Layout extends Dialect {
  width: number;
  /** Absent in a table with no header. What is above it is a title. */
  header: Row | undefined;
}

interface Candidate extends Layout {
  rows: Row[];
  /** The share of the rows that have the table's width. */
  fit: number;
}

const isQuestion = (cell: string): boolean => cell.trim().endsWith('?');
const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.length > 0 ? items.filter(test).length / items.length : 1;

/** A row with a column's name in it, and nothing above it but a title. */
function namedHeader(rows: Row[], { column = [], gold }: Choices): Row | undefined {
  const asked = [...column, gold ?? []].flat().filter((name) => !NUMBER.test(name));
  const isName = (cell: string): boolean =>
    isTextName(cell) || USUAL_NAME.test(cell.trim()) || asked.some((name) => isNamed(cell, name));
  return rows.slice(0, TITLE_ROWS).find((row, index) => {
    const above = rows.slice(0, index);
    const isSetApart = index <= 2 && row.line > (above.at(-1)?.line ?? 0) + 1;
    const isUnderTitle = isSetApart || above.every((each) => filledIn(each) < row.cells.length);
    const isLoneTitle = filledIn(row) === 1 && rows.some((each) => filledIn(each) > 1);
    return row.cells.some(isName) && isUnderTitle && !isLoneTitle;
  });
}

function candidateFor(lines: Line[], separator: string | undefined, choices: Choices): Candidate {
  const { headerLine, quotes } = choices;
  // Only the separator that is chosen may refuse a file for its quotes.
  const rows = rowsIn(lines, { separator, quotes: quotes ?? 'csv' }).filter(filledIn);
  const header =
    headerLine === undefined
      ? namedHeader(rows, choices)
      : rows.find(({ line }) => line === headerLine);
  const data = rows.filter(({ line }) => line > (header?.line ?? 0));
  const fitOf = (width: number): number =>
    shareOf(data, ({ cells }) => cells.length >= width && !cells.slice(width).join('').trim());
  const widths = [...new Set(rows.map(({ cells }) => cells.length))];
  const width = header?.cells.length ?? widths.sort((a, b) => fitOf(b) - fitOf(a) || b - a)[0] ?? 1;
  return { separator, quotes, width, header, rows, fit: fitOf(width) };
}

/** For a table whose columns have no known name: what its first full row is, where that is sure. */
function kindOf(first: Row, { rows, width }: Candidate): 'header' | 'data' | undefined {
  const below = rows.filter(({ line }) => line > first.line);
  const statements = first.cells.filter((cell) => !isQuestion(cell));
  if (statements.some((cell) => NUMBER.test(cell) || showsRisk(cell))) return 'data';
  if (statements.some(isText)) return width === 1 ? 'data' : undefined;
  if (first.cells.some((cell) => FIRST_PERSON.test(cell))) return undefined;
  const isHeading = (cell: string, index: number): boolean =>
    (isQuestion(cell) && /\byour?\b/i.test(cell)) ||
    (below.length > 0 && shareOf(below, ({ cells }) => NUMBER.test(cells[index] ?? '')) > 0.9);
  return first.cells.some(isHeading) ? 'header' : undefined;
}

function unsure(line: number, role: string, headerLine: number): InputError {
  return new InputError(
    `Line ${line} could be ${role} or a row to read. Give --header-line ${headerLine} if it is ${role}, or --header-line 0 to read every line.`,
  );
}

/** The header and its title are not read, so they must not be anything that a person said. */
function checked(table: Candidate, header: Row): Layout {
  const title = table.rows.filter(({ line }) => line < header.line);
  const said = title.find(({ cells }) =>
    cells.some((cell) => FIRST_PERSON.test(cell) || showsRisk(cell)),
  );
  if (said) throw unsure(said.line, 'a title', header.line);
  if (header.cells.some((cell) => !isQuestion(cell) && showsRisk(cell)))
    throw unsure(header.line, 'the header', header.line);
  return { ...table, header };
}

/** Gives nothing for plain text, in which commas and quotes are only punctuation. */
export function layoutOf(file: string, lines: Line[], choices: Choices): Layout | undefined {
  const { column, gold, headerLine } = choices;
  const isTable = /\.[ct]sv$/i.test(file) || Boolean(column ?? gold ?? headerLine);
  const stated = choices.separator ?? SEP_LINE.exec(lines[0]?.text ?? '')?.[1];

  /** In a sentence a space follows a comma, and in a table it seldom does. */
  const isPunctuation = ({ separator, rows }: Candidate): boolean =>
    separator === ', ' ||
    shareOf(
      rows.flatMap(({ cells }) => cells.slice(1)),
      (cell) => /^ \S/.test(cell),
    ) > 0.8;
  const isLikely = (each: Candidate): boolean =>
    each.header
      ? isTable || each.fit > 0.8
      : !isPunctuation(each) && each.fit > (isTable ? 0.5 : 0.95);
  const score = ({ header, fit, width }: Candidate): number => (header ? 1 : 0) + fit + width / 1e3;

  const [best] = (stated ? [stated] : SEPARATORS)
    .map((separator) => candidateFor(lines, separator, choices))
    .filter((each) => Boolean(stated) || (each.width > 1 && isLikely(each)))
    .sort((a, b) => score(b) - score(a));
  const table = best ?? (isTable ? candidateFor(lines, undefined, choices) : undefined);
  if (!table) return undefined;
  if (headerLine && !table.header)
    throw new InputError(`--header-line is ${headerLine}, and no row starts on that line.`);
  if (headerLine !== undefined) return table;

  if (table.header) return checked(table, table.header);

  const first = table.rows.find((row) => filledIn(row) >= Math.min(2, table.width));
  const kind = first && kindOf(first, table);
  if (first && kind === 'header') return checked(table, first);
  if (!isTable && !stated && table.separator !== '\t') return undefined;
  if (first && !kind) throw unsure(first.line, 'the header', first.line);
  return table;
}
