/** `attune classify FILE`: the file's own rows, with the feelings added. */
import { createReadStream, createWriteStream, fstatSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Engine } from '../../api/attune';
import { lengthProblem } from '../../common/conversation';
import { InputError, messageOf } from '../../common/errors';
import { classifyText } from '../../workers/dialogue/classify';
import { everyLine } from '../lines';
import { progressLine } from '../progress';
import { Columns, type Cell } from './columns';
import { fieldsOf, overall, type Result } from './fields';
import { Gold } from './gold';
import { LABEL_SEPARATOR } from './own-gold';
import { sourceOf, type Choices } from './source';
import { Summary } from './summary';

export interface FileOptions extends Choices {
  encoding: string;
  out?: string;
}

function failed(line: number, problem: string): Result {
  console.error(`attune: line ${line}: ${problem}`);
  process.exitCode = 1;
  return { status: 'error' };
}

async function read(engine: Engine, line: number, { column, text }: Cell): Promise<Result> {
  const problem = lengthProblem(text);
  if (problem) return { column, ...failed(line, problem) };
  if (text.trim() === '') return { column, status: 'blank' };
  const [reading, topic] = await classifyText(engine.runtime, text.trim(), engine.paper);
  const isUnread = reading.risk === 'none' && (topic === 'foreign' || topic === 'unreadable');
  return isUnread ? { column, status: 'not English' } : { column, status: 'ok', reading };
}

function sizeOf(file: string, out: string | undefined): number {
  const [input, output] = [
    file === '-' ? fstatSync(process.stdin.fd) : statSync(file),
    out === undefined ? undefined : statSync(out, { throwIfNoEntry: false }),
  ];
  if (input.isDirectory()) throw new InputError(`${file} is a folder.`);
  if (input.ino === output?.ino && input.dev === output.dev)
    throw new InputError('--out must not be the file that is being read.');
  return input.size;
}

async function classifyRows(engine: Engine, file: string, options: FileOptions): Promise<void> {
  const bytes = sizeOf(file, options.out);
  const input = file === '-' ? undefined : createReadStream(file, { highWaterMark: 4096 });
  const source = await sourceOf(file, everyLine(input ?? process.stdin, options.encoding), options);
  const columns = new Columns(source.names, source.sample, options);
  console.error(`${source.description} ${columns.description}`);
  const own = engine.runtime.manifest.tunedReader?.labels;
  const shape = { isJson: source.isJson, hasLabels: own !== undefined, columns: columns.chosen };
  const [gold, summary, show] = [new Gold(own), new Summary(), progressLine()];

  async function* output(): AsyncGenerator<string> {
    // The byte order mark is what tells Excel that a file is UTF-8.
    if (options.out !== undefined && !source.isJson) yield '\ufeff';
    for (const line of source.head(Object.keys(fieldsOf([], shape)))) yield `${line}\n`;
    for await (const item of source.items) {
      const { line, cells, problem } = item;
      const results = problem ? [failed(line, problem)] : [];
      for (const cell of problem ? [] : columns.toRead(line, cells))
        results.push(await read(engine, line, cell));
      const row = overall(results);
      const labels = cells.filter(({ column }) => column === columns.gold).map(({ text }) => text);
      if (row.reading) gold.add(labels.join(LABEL_SEPARATOR), row.reading);
      summary.add(line, row, results);
      yield `${item.withFields(fieldsOf(results, shape))}\n`;
      const share = input && bytes ? `, ${Math.floor((100 * input.bytesRead) / bytes)}%` : '';
      show(`${summary.rows} rows${share}`);
    }
  }
  await pipeline(
    output,
    options.out === undefined ? process.stdout : createWriteStream(options.out),
  );

  show(summary.report(), true);
  if (options.gold !== undefined) console.error(gold.report());
}

export async function classifyFile(
  engine: Engine,
  file: string,
  options: FileOptions,
): Promise<void> {
  try {
    await classifyRows(engine, file, options);
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? new InputError(messageOf(error)) : error;
  }
}
