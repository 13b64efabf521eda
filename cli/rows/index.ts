/** `attune classify FILE`: the file's own rows, with the feelings added. */
import { createReadStream, createWriteStream, fstatSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Engine } from '../../api/attune';
import { InputError, messageOf } from '../../common/errors';
import { EMOTIONS, likeliest, ranked } from '../../common/labels';
import type { Classified } from '../../types';
import { classifyText } from '../../workers/dialogue/classify';
import { lengthProblem } from '../../common/conversation';
import { everyLine } from '../lines';
import { progressLine } from '../progress';
import { Gold } from './gold';
import { LABEL_SEPARATOR } from './own-gold';
import { sourceOf, type Choices, type Item } from './sources';

export interface FileOptions extends Choices {
  out?: string;
}

type Status = 'ok' | 'blank' | 'not English' | 'error';

const FIELDS = ['feeling', 'probability', 'group', 'emotion', 'risk', 'status'];
/** These follow, with a reader that has the user's own labels. */
const OWN_FIELDS = ['label', 'label_probability'];

const rounded = (probability: number): number => Number(probability.toFixed(3));

async function read(
  { runtime, paper }: Engine,
  { line, text, problem = lengthProblem(text) }: Item,
): Promise<[Status, Classified?]> {
  if (problem) {
    console.error(`attune: line ${line}: ${problem}`);
    process.exitCode = 1;
    return ['error'];
  }
  if (text.trim() === '') return ['blank'];
  const [reading, topic] = await classifyText(runtime, text.trim(), paper);
  return topic === 'foreign' || topic === 'unreadable' ? ['not English'] : ['ok', reading];
}

/** In the order of `fields`. JSON has every probability too. */
function fieldsOf(
  fields: string[],
  status: Status,
  reading: Classified | undefined,
  isJson: boolean,
): Record<string, unknown> {
  if (!reading) return { ...Object.fromEntries(fields.map((field) => [field, null])), status };
  const { feelings, emotions, group, groups, risk, label, labels } = reading;
  const [feeling] = ranked(feelings);
  return {
    feeling,
    probability: rounded(feelings[feeling]),
    group,
    emotion: likeliest(EMOTIONS, emotions),
    risk,
    status,
    ...(labels && {
      label: Array.isArray(label) && !isJson ? label.join(`${LABEL_SEPARATOR} `) : label,
      label_probability: rounded(Math.max(...Object.values(labels))),
    }),
    ...(isJson && { feelings, emotions, groups, labels }),
  };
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
  const source = await sourceOf(file, everyLine(input ?? process.stdin), options);
  console.error(source.described);
  const own = engine.runtime.manifest.tunedReader?.labels;
  const fields = own ? [...FIELDS, ...OWN_FIELDS] : FIELDS;
  const [gold, show] = [new Gold(own), progressLine()];
  const counts: Record<Status, number> = { ok: 0, blank: 0, 'not English': 0, error: 0 };
  let rows = 0;

  async function* output(): AsyncGenerator<string> {
    // The byte order mark is what tells Excel that a file is UTF-8.
    if (options.out !== undefined && !source.isJson) yield '\ufeff';
    for (const line of source.head(fields)) yield `${line}\n`;
    for await (const item of source.items) {
      const [status, reading] = await read(engine, item);
      if (reading) gold.add(item.gold, reading);
      yield `${item.withFields(fieldsOf(fields, status, reading, source.isJson))}\n`;
      counts[status]++;
      show(
        `${++rows} rows${input && bytes ? `, ${Math.floor((100 * input.bytesRead) / bytes)}%` : ''}`,
      );
    }
  }
  await pipeline(
    output,
    options.out === undefined ? process.stdout : createWriteStream(options.out),
  );

  show(
    `${rows} rows: ${Object.entries(counts)
      .map(([status, count]) => `${count} ${status}`)
      .join(', ')}`,
    true,
  );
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
