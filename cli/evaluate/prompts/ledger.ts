/** Each reply is written down as it comes, under the hash of its request, so none is asked for twice. */
import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError, messageOf } from '../../../common/errors';
import { readLines } from '../../lines';

const VERSION = 1;

const versioned = z.object({ version: z.number() });
/** `content` is null where the model gave no reply, and asking again would not help. */
const entry = z.object({
  version: z.literal(VERSION),
  request: z.string(),
  content: z.nullable(z.string()),
});

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

const hashOf = (request: object): string =>
  createHash('sha256').update(JSON.stringify(request)).digest('hex');

export class Ledger {
  private readonly replies = new Map<string, string | null>();

  private constructor(private readonly path: string) {}

  static async open(folder: string): Promise<Ledger> {
    const ledger = new Ledger(join(folder, 'replies.jsonl'));
    const { path } = ledger;
    try {
      mkdirSync(folder, { recursive: true });
      appendFileSync(path, '');
    } catch (error) {
      throw new InputError(`Can't write ${path}: ${messageOf(error)}`);
    }
    for await (const { number, text } of readLines(createReadStream(path))) {
      const json = parsed(text);
      if ((versioned.safeParse(json).data?.version ?? 0) > VERSION)
        throw new InputError(
          `${path} was written by a newer Attune. Update, or use another --out.`,
        );
      const { data } = entry.safeParse(json);
      if (data) ledger.replies.set(data.request, data.content);
      else console.error(`${path}, line ${number} is damaged, and is passed over.`);
    }
    return ledger;
  }

  /** Gives undefined for a request that has not been made. */
  get(request: object): string | null | undefined {
    return this.replies.get(hashOf(request));
  }

  set(request: object, content: string | null): void {
    this.replies.set(hashOf(request), content);
    // The line end comes first, so that a line that a kill cut short can't spoil the next.
    const line = JSON.stringify({ version: VERSION, request: hashOf(request), content });
    appendFileSync(this.path, `\n${line}`);
  }
}
