/** Batch use: one line out for each line in, in order. */
import { once } from 'node:events';
import { InputError } from '../common/errors';
import { RemoteError } from '../workers/writers/remote/failures';
import { readLines } from './lines';

export interface BatchOptions {
  json: boolean;
  encoding: string;
}

/**
 * A bad line is named on standard error and sets the exit code, and the rest still run. With
 * `json` it also gets an `error` line, which keeps the output in step with the input.
 */
export async function answerEachLine(
  answer: (text: string) => Promise<string>,
  { json, encoding }: BatchOptions,
): Promise<void> {
  for await (const { number, text } of readLines(process.stdin, encoding)) {
    try {
      await print(await answer(text));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof RemoteError)) throw error;
      console.error(`attune: line ${number}: ${error.message}`);
      if (json) await print(JSON.stringify({ error: error.message, line: number }));
      process.exitCode = 1;
    }
  }
}

async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}
