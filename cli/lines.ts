/** Reads lines of text, and parses JSON Lines with errors that say why. */
// Node's own TextDecoder takes windows-1252 for Latin-1 in some releases.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import type * as z from 'zod/mini';
import { InputError, messageOf } from '../common/errors';
import { isTooDeep, MAX_DEPTH } from '../common/json';

export interface Line {
  number: number;
  text: string;
}

const MAX_LINE_MB = 20;
const LINE_FEED = 0x0a;

/** Cuts chunks after each line feed, so that bytes which can't be decoded are known by their line. */
async function* piecesOf(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of input)
    for (let start = 0, end; start < chunk.length; start = end) {
      end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
      yield chunk.subarray(start, end);
    }
}

/**
 * Yields each line as soon as it has arrived. `encoding` is the value of `--encoding`, for a
 * command that has it. A byte order mark overrides it, as in a browser.
 */
export async function* everyLine(
  input: AsyncIterable<Buffer>,
  encoding?: string,
): AsyncGenerator<Line> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let number = 0;
  let rest = '';
  let afterReturn = false;

  function refuse(cause: string, example: string): never {
    const flag = encoding ? `, or give its encoding, such as --encoding ${example}` : '';
    throw new InputError(
      `Line ${number + 1} ${cause}. Save the file as UTF-8 (a spreadsheet as "CSV UTF-8")${flag}.`,
    );
  }

  /** With no bytes, ends the text. */
  function decode(bytes?: Buffer): string {
    decoder ??= new TextDecoder((bytes && getBOMEncoding(bytes)) ?? encoding, { fatal: true });
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      return refuse(`is not ${decoder.encoding.toUpperCase()} text`, 'windows-1252');
    }
  }

  for await (const bytes of piecesOf(input)) {
    const text = decode(bytes);
    if (text.includes('\0')) refuse('has zero bytes, so it is not text', 'utf-16le');
    // A piece may end between the two halves of a Windows line end.
    const [first = '', ...others] = (afterReturn ? text.replace(/^\n/, '') : text).split(
      /\r\n?|\n/,
    );
    if (text !== '') afterReturn = text.endsWith('\r');
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    for (const line of lines) yield { number: ++number, text: line };
    if (rest.length > MAX_LINE_MB * 1e6)
      throw new InputError(`Line ${number + 1} is over the limit of ${MAX_LINE_MB} MB.`);
  }
  rest += decode();
  if (rest !== '') yield { number: number + 1, text: rest };
}

/** The same, less the blank ones. */
export async function* readLines(
  input: AsyncIterable<Buffer>,
  encoding?: string,
): AsyncGenerator<Line> {
  for await (const line of everyLine(input, encoding)) if (line.text.trim() !== '') yield line;
}

export function parseJson<Value>(text: string, schema: z.ZodMiniType<Value>): Value {
  let json: unknown;
  try {
    // Trimming drops the byte order marks that joining files leaves at the start of a line.
    json = JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`Not valid JSON: ${messageOf(error)}.`);
  }
  if (isTooDeep(json)) throw new InputError(`It is nested more than ${MAX_DEPTH} levels deep.`);
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  throw new InputError(`${path.length > 0 ? `"${path.join('.')}"` : 'The line'} ${message}.`);
}
