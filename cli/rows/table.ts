/** A table as items. Plain text is a table of one column. */
import Papa from 'papaparse';
import { range } from '../../common/arrays';
import { FORMULA } from '../../common/spreadsheet';
import type { Line } from '../lines';
import { freeName, renamed } from './fields';
import { SEP_LINE, type Layout } from './layout';
import { filledIn, rowsIn, streamRows, type Row } from './records';
import type { Item, Source } from './source';

const PLAIN: Layout = { separator: undefined, quotes: 'text', width: 1, header: undefined };

/** Where the list separator is a semicolon, a spreadsheet splits any table at one. */
const withoutInnerFormula = (cell: unknown): unknown =>
  typeof cell === 'string' ? cell.replace(/(?<=;[ "]*)(?:=|[+\-@](?=\w+[(|]))/g, "'$&") : cell;

function descriptionOf(layout: Layout): string {
  const { separator, width, header } = layout;
  if (layout === PLAIN) return 'Each line is one text. For a table, give --separator.';
  const shape =
    width > 1 ? `${width} columns parted by ${JSON.stringify(separator)}` : 'One column';
  const title = header && header.line > 1 ? ', and what is above it is not read' : '';
  return `${shape}, with ${header ? `the header on line ${header.line}` : 'no header'}${title}.`;
}

export function tableSource(
  start: Line[],
  lines: AsyncIterable<Line>,
  layout = PLAIN,
  isJson = false,
): Source {
  const { separator = ',', width, header } = layout;
  const headings =
    header?.cells ?? (width === 1 ? ['text'] : range(width, 1).map((n) => `column_${n}`));
  const names = headings.map((name, i) => (headings.indexOf(name) < i ? `${name}_${i + 1}` : name));
  const isSepLine = ({ line }: Row): boolean => line === 1 && SEP_LINE.test(start[0]?.text ?? '');
  const isData = (row: Row): boolean => row.line > (header?.line ?? 0) && !isSepLine(row);
  const asLine = (cells: unknown[]): string =>
    Papa.unparse([cells.map(withoutInnerFormula)], {
      delimiter: separator.charAt(0),
      escapeFormulae: FORMULA,
    });

  function itemOf({ line, cells, problem }: Row): Item {
    const own = names.map((column, index) => ({ column, text: cells[index] ?? '' }));
    const extra = cells.slice(width).join('').trim() ? cells.slice(width) : undefined;
    return {
      line,
      cells: own,
      problem: problem ?? (extra && `It has ${cells.length} cells, and the table has ${width}.`),
      withFields: (fields) =>
        isJson
          ? JSON.stringify({
              ...Object.fromEntries(own.map(({ column, text }) => [column, text])),
              ...renamed({ ...fields, extra }, names),
            })
          : asLine([...own.map(({ text }) => text), ...Object.values(fields), ...(extra ?? [])]),
    };
  }

  /** Empty rows are kept between others, and not at the end. */
  async function* items(): AsyncGenerator<Item> {
    let empty = 0;
    for await (const row of streamRows(lines, layout)) {
      if (!isData(row)) continue;
      if (filledIn(row) === 0) empty++;
      else {
        for (; empty > 0; empty--) yield itemOf({ line: row.line - empty, cells: [] });
        yield itemOf(row);
      }
    }
  }

  const first = rowsIn(start, layout);
  const title = first.filter((row) => row.line < (header?.line ?? 0) && !isSepLine(row));
  const headingsWith = (fields: string[]): string[] => [
    ...headings,
    ...fields.map((field) => freeName(field, headings)),
  ];
  return {
    description: descriptionOf(layout),
    isJson,
    names,
    sample: first.filter(isData).flatMap((row) => itemOf(row).cells),
    head: (fields) =>
      isJson ? [] : [...title.map(({ cells }) => cells), headingsWith(fields)].map(asLine),
    items: items(),
  };
}
