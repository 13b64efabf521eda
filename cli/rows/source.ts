/** A file of text, CSV, TSV or JSON Lines, as items to classify that can be written back. */
import { InputError } from '../../common/errors';
import type { Line } from '../lines';
import type { Cell } from './columns';
import { isJsonLines, jsonSource } from './json';
import { layoutOf } from './layout';
import type { Dialect } from './records';
import { tableSource } from './table';

const SAMPLE_LINES = 300;

export interface Choices {
  column?: string[];
  gold?: string;
  separator?: string;
  quotes?: Dialect['quotes'];
  headerLine?: number;
  json: boolean;
}

export interface Item {
  line: number;
  cells: Cell[];
  problem?: string | undefined;
  /** The row again, with these fields after its own. */
  withFields(fields: Record<string, unknown>): string;
}

export interface Source {
  /** What was found, to tell the user. */
  description: string;
  isJson: boolean;
  names: string[];
  /** The cells of the first rows. */
  sample: Cell[];
  /** The title and the header, as lines of the output. */
  head(fields: string[]): string[];
  items: AsyncIterable<Item>;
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
  if (written[0]?.text.startsWith('%PDF')) throw new InputError(`${file} is a PDF, and not text.`);
  if (isJsonLines(written)) return jsonSource(written, lines());
  if (/\.(?:jsonl?|ndjson)$/i.test(file))
    throw new InputError(`${file} is not JSON Lines, which has one whole object on each line.`);
  return tableSource(start, lines(), layoutOf(file, start, choices), choices.json);
}
