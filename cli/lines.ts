/** Reads lines of text however they were saved, and parses JSON Lines with errors that say why. */
import iconv from 'iconv-lite';
import type * as z from 'zod/mini';
import { InputError, messageOf } from '../common/errors';

export interface Line {
  number: number;
  text: string;
}

const MAX_LINE_MB = 20;

const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

/** Takes a line's bytes as Latin-1 text. What is not UTF-8 is taken as saved by Windows. */
function decodeLine(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return iconv.decode(bytes, 'windows-1252');
  }
}

/** UTF-16 shows itself by its byte order mark, or by the zero byte in a first ASCII letter. */
function encodingOf([first, second]: Buffer): 'utf-16le' | 'utf-16be' | 'latin1' {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'latin1';
}

/** Yields each line as soon as it has arrived. */
export async function* everyLine(input: AsyncIterable<Buffer>): AsyncGenerator<Line> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let finish = decodeLine;
  let number = 0;
  let rest = '';
  let afterReturn = false;

  function* emit(lines: string[]): Generator<Line> {
    for (const line of lines) yield { number: ++number, text: finish(line) };
  }

  for await (const chunk of input) {
    if (!decoder) {
      const encoding = encodingOf(chunk);
      decoder = iconv.getDecoder(encoding);
      if (encoding !== 'latin1') finish = (text) => text;
    }
    const text = decoder.write(chunk);
    // A chunk may end between the two halves of a Windows line end.
    const [first = '', ...others] = (afterReturn ? text.replace(/^\n/, '') : text).split(
      /\r\n?|\n/,
    );
    if (text !== '') afterReturn = text.endsWith('\r');
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    yield* emit(lines);
    if (rest.length > MAX_LINE_MB * 1e6)
      throw new InputError(`Line ${number + 1} is over the limit of ${MAX_LINE_MB} MB.`);
  }
  if (rest !== '') yield* emit([rest]);
}

/** The same, less the blank ones. */
export async function* readLines(input: AsyncIterable<Buffer>): AsyncGenerator<Line> {
  for await (const line of everyLine(input)) if (line.text.trim() !== '') yield line;
}

export function parseJson<Value>(text: string, schema: z.ZodMiniType<Value>): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`Not valid JSON: ${messageOf(error)}.`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  throw new InputError(`${path.length > 0 ? `"${path.join('.')}"` : 'The line'} ${message}.`);
}
