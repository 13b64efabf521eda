/** Reads and checks an organisation's `--config`, and the protocol file that it names. */
import { createReadStream } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod/mini';
import en from 'zod/v4/locales/en.js';
import { InputError, messageOf } from '../../common/errors';
import { HOURS } from '../../safety/hours';
import { COUNTRIES } from '../../safety/lines';
import type { Protocol } from '../../safety/protocol';
import type { Site } from '../../safety/site';
import { everyLine } from '../lines';
import { laidOver, problemsInOwn, protocolSchema, words } from './own-protocol';

const VERSION = 1;
const MAX_CHARACTERS = 2_000_000;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const NUMBER = 'must be a telephone number in quotes';

const line = z
  .strictObject({
    name: words,
    call: z.string(NUMBER).check(z.regex(/^[+(]?\d[\d ().-]*\d$/, NUMBER)),
    country: z.optional(z.enum(COUNTRIES)),
    hours: z.optional(
      z
        .array(z.string().check(z.regex(HOURS, 'must be like Mon-Fri 09:00-17:00')))
        .check(z.minLength(1)),
    ),
    timeZone: z.optional(z.string().check(z.refine(isTimeZone, 'must be like Europe/London'))),
  })
  .check(
    z.refine(({ hours, timeZone }) => !hours || timeZone, 'has hours, so it needs a timeZone'),
  );

const configSchema = z.strictObject({
  version: z.optional(
    z.literal(VERSION, `must be ${VERSION}, with no quotes; a later one needs a newer Attune`),
  ),
  organisation: z.optional(words),
  remoteModels: z._default(z.boolean(), true),
  lines: z._default(z.array(line), []),
  protocol: z.optional(words),
});

const refusal = (file: string, problems: string[]): InputError =>
  new InputError(`${file} can't be used:\n  ${problems.join('\n  ')}`);

/** JSON is YAML too. */
async function readYaml<Value>(
  file: string,
  schema: z.ZodMiniType<Value>,
  encoding?: string,
): Promise<Value> {
  let value: unknown;
  try {
    let text = '';
    for await (const each of everyLine(createReadStream(file), encoding)) {
      text += `${each.text}\n`;
      if (text.length > MAX_CHARACTERS) throw new Error('It is over the limit of 2 MB.');
    }
    if (text.trim() === '') throw new Error('It is empty.');
    value = parse(text);
  } catch (error) {
    throw new InputError(`Can't read ${file}: ${messageOf(error)}`);
  }
  const { data, error } = schema.safeParse(value, { error: en().localeError });
  if (!error) return data;
  throw refusal(
    file,
    error.issues.map(({ path: at, message }) => `${at.join('.') || 'The file'}: ${message}`),
  );
}

async function readProtocol(file: string, encoding?: string): Promise<Protocol> {
  const protocol = laidOver(await readYaml(file, protocolSchema, encoding));
  const problems = problemsInOwn(protocol);
  if (problems.length > 0) throw refusal(file, problems);
  return protocol;
}

export async function readConfig(file: string, encoding?: string): Promise<Site> {
  const { organisation, remoteModels, lines, protocol } = await readYaml(
    file,
    configSchema,
    encoding,
  );
  const own =
    protocol === undefined
      ? undefined
      : await readProtocol(resolve(dirname(file), protocol), encoding);
  return { organisation, remoteModels, lines, protocol: own };
}
