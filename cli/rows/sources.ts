/** A file of text, CSV, TSV or JSON Lines, as items to classify that can be written back. */
import Papa from 'papaparse';
import * as z from 'zod/mini';
import { range } from '../../common/arrays';
import { InputError, messageOf } from '../../common/errors';
import { FORMULA } from '../../common/spreadsheet';
import { parseJson, type Line } from '../lines';
import { columnNamed, textColumn } from './columns';
import { layoutOf, type Layout } from './layout';
import { LABEL_SEPARATOR } from './own-gold';
import { rowsIn, streamRows, type Row } from './records';

const SAMPLE_LINES = 300;

export interface Choices {
  column?: string;
  gold?: string;
  separator?: string;
  headerLine?: number;
  json: boolean;
}

export interface Item {
  line: number;
  text: string;
  gold: string;
  problem?: string | undefined;
  /** The row again, with these fields after its own. */
  withFields(fields: Record<string, unknown>): string;
}

export interface Source {
  /** What was found, to tell the user. */
  described: string;
  isJson: boolean;
  /** The title and the header, as lines of the output. */
  head(fields: string[]): string[];
  items: AsyncIterable<Item>;
}

const objectSchema = z.looseObject({}, 'must be an object');

/** A field gives way to a column of the user's that has its name. */
function freeName(field: string, taken: string[]): string {
  return taken.includes(field) ? freeName(`attune_${field}`, taken) : field;
}

function renamed(fields: Record<string, unknown>, taken: string[]): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [freeName(name, taken), value]),
  );
}

function columnsIn(
  names: string[],
  sample: string[][],
  { column, gold }: Choices,
): [text: number, gold: number] {
  const labels = gold === undefined ? -1 : columnNamed(names, gold);
  if (column !== undefined) return [columnNamed(names, column), labels];
  const unlabelled = sample.map((cells) =>
    cells.map((cell, index) => (index === labels ? '' : cell)),
  );
  return [textColumn(names, unlabelled), labels];
}

/** Where the list separator is a semicolon, a spreadsheet splits any table at one. */
const withoutInner = (cell: unknown): unknown =>
  typeof cell === 'string' ? cell.replace(/(?<=;[ "]*)(?:=|[+\-@](?=\w+[(|]))/g, "'$&") : cell;

function tableSource(
  rows: AsyncIterable<Row>,
  layout: Layout,
  title: string[][],
  choices: Choices,
): Source {
  const { separator = ',', width, header, sample } = layout;
  const names =
    header?.cells ?? (width === 1 ? ['text'] : range(width, 1).map((n) => `column_${n}`));
  const [text, gold] = columnsIn(names, sample, choices);
  const asLine = (cells: unknown[]): string =>
    Papa.unparse([cells.map(withoutInner)], {
      delimiter: separator.charAt(0),
      escapeFormulae: FORMULA,
    });
  const keys = names.reduce<string[]>(
    (all, name) => [...all, all.includes(name) ? `${name}_${all.length + 1}` : name],
    [],
  );

  function itemOf({ line, cells, problem }: Row): Item {
    const [own, extra] = [range(width).map((index) => cells[index] ?? ''), cells.slice(width)];
    const isTooWide = extra.some((cell) => cell.trim() !== '');
    return {
      line,
      text: own[text] ?? '',
      gold: own[gold] ?? '',
      problem:
        problem ??
        (isTooWide ? `It has ${cells.length} cells, and the table has ${width}.` : undefined),
      withFields: (fields) =>
        choices.json
          ? JSON.stringify({
              ...Object.fromEntries(keys.map((key, i) => [key, own[i]])),
              ...renamed(isTooWide ? { ...fields, extra } : fields, keys),
            })
          : asLine([...own, ...Object.values(fields), ...(isTooWide ? extra : [])]),
    };
  }

  /** Empty rows are kept between others, and not at the end. */
  async function* items(): AsyncGenerator<Item> {
    let empty = 0;
    for await (const row of rows) {
      if (row.line <= (header?.line ?? 0)) continue;
      if (row.cells.every((cell) => cell.trim() === '')) empty++;
      else {
        for (; empty > 0; empty--) yield itemOf({ line: row.line - empty, cells: [] });
        yield itemOf(row);
      }
    }
  }

  return {
    described: `Reading the column "${names[text] ?? ''}" of ${width}${width > 1 ? `, parted by ${JSON.stringify(separator)}` : ''}, with ${header ? `the header on line ${header.line}` : 'no header'}.`,
    isJson: choices.json,
    head: (fields) =>
      choices.json
        ? []
        : [...title, [...names, ...fields.map((field) => freeName(field, names))]].map(asLine),
    items: items(),
  };
}

function objectIn({ text }: Line): Record<string, unknown> | string {
  try {
    return parseJson(text, objectSchema);
  } catch (error) {
    return messageOf(error);
  }
}

const asText = (value: unknown): string =>
  ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : '';

function jsonSource(
  lines: AsyncIterable<Line>,
  sample: Record<string, unknown>[],
  choices: Choices,
): Source {
  const names = [...new Set(sample.flatMap((object) => Object.keys(object)))];
  const [text = '', gold = ''] = columnsIn(
    names,
    sample.map((object) => names.map((name) => asText(object[name]))),
    choices,
  ).map((index) => names[index]);

  async function* items(): AsyncGenerator<Item> {
    for await (const line of lines) {
      if (line.text.trim() === '') continue;
      const object = objectIn(line);
      if (typeof object === 'string') {
        yield {
          line: line.number,
          text: '',
          gold: '',
          problem: object,
          withFields: (fields) =>
            JSON.stringify({ line: line.number, unread: line.text, ...fields }),
        };
        continue;
      }
      const own = Object.keys(object);
      yield {
        line: line.number,
        text: asText(object[text]),
        gold: [object[gold]].flat().map(asText).join(LABEL_SEPARATOR),
        problem: object[text] instanceof Object ? `"${text}" must be a string.` : undefined,
        // The line's own text is kept, since parsing would round a long number.
        withFields: (fields) =>
          line.text.trim().slice(0, -1) +
          (own.length > 0 ? ',' : '') +
          JSON.stringify(renamed(fields, [...names, ...own])).slice(1),
      };
    }
  }
  return {
    described: `Reading the field "${text}".`,
    isJson: true,
    head: () => [],
    items: items(),
  };
}

export async function sourceOf(
  file: string,
  all: AsyncGenerator<Line>,
  choices: Choices,
): Promise<Source> {
  const start: Line[] = [];
  for (let next; start.length < SAMPLE_LINES && !(next = await all.next()).done;)
    start.push(next.value);
  async function* lines(): AsyncGenerator<Line> {
    yield* start;
    yield* all;
  }
  const written = start.filter(({ text }) => text.trim() !== '');
  if (written.length === 0) throw new InputError(`${file} is empty.`);
  if (
    /^(?:PK\p{Cc}|%PDF|ÐÏ)/u.test(written[0]?.text ?? '') ||
    written.some(({ text }) => text.includes('\0'))
  )
    throw new InputError(`${file} is not text. Save a spreadsheet as CSV first.`);

  const objects = written.map(objectIn).filter((each) => typeof each !== 'string');
  if (2 * objects.length >= written.length && !/^\s*\[\s*$/.test(written[0]?.text ?? ''))
    return jsonSource(lines(), objects, choices);
  if (/\.(?:jsonl?|ndjson)$/i.test(file))
    throw new InputError(`${file} is not JSON Lines, which has one whole object on each line.`);

  const names = [choices.column ?? [], choices.gold ?? []].flat();
  const layout = layoutOf(start, {
    isTable: /\.[ct]sv$/i.test(file),
    names,
    separator: choices.separator?.replace(/^(?:tab|\\t)$/i, '\t'),
    headerLine: choices.headerLine,
  });
  if (layout) {
    const above = start.filter(
      ({ number, text }) => number < (layout.header?.line ?? 0) && !/^"?sep=."?$/.test(text),
    );
    return tableSource(
      streamRows(lines(), layout.separator),
      layout,
      rowsIn(above, layout.separator).map(({ cells }) => cells),
      choices,
    );
  }
  async function* wholeLines(): AsyncGenerator<Row> {
    for await (const { number, text } of lines()) yield { line: number, cells: [text] };
  }
  const plain = { separator: ',', width: 1, header: undefined, sample: [] };
  return {
    ...tableSource(wholeLines(), plain, [], choices),
    described: 'Reading each line as one text. For a table, give --separator.',
  };
}
