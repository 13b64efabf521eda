/** Reads and checks an organisation's `--config`, and the protocol file that it names. */
import { createReadStream } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod/mini';
import en from 'zod/v4/locales/en.js';
import { InputError, messageOf } from '../../common/errors';
import { problemsIn, wordingsNamedIn } from '../../safety/check';
import { HOURS } from '../../safety/hours';
import { COUNTRIES } from '../../safety/lines';
import { PROTOCOL, type Protocol } from '../../safety/script';
import type { Site } from '../../safety/site';
import { everyLine } from '../lines';

const VERSION = 1;
const MAX_CHARACTERS = 2_000_000;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const words = z.string().check(z.trim(), z.minLength(1, 'must not be empty'));
const list = z.array(words).check(z.minLength(1, 'must not be empty'));
const table = z.record(z.string(), words);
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
  version: z.optional(z.literal(VERSION, `must be ${VERSION}; a later one needs a newer Attune`)),
  organisation: z.optional(words),
  remoteModels: z._default(z.boolean(), true),
  lines: z._default(z.array(line), []),
  protocol: z.optional(words),
});

/** The reader knows only the shipped topics, so a table of them can be changed and not added to. */
const byTopic = (shipped: object): z.ZodMiniType<Record<string, string | undefined>> =>
  z.partialRecord(z.enum(Object.keys(shipped)), words);

const step = z.extend(
  z.partial(
    z.strictObject({
      path: words,
      answers: table,
      counts: list,
      after: table,
      direct: z.boolean(),
      leaves: z.boolean(),
      discreet: z.boolean(),
    }),
  ),
  { say: list },
);
const path = z.strictObject({
  agenda: list,
  stay: words,
  calmTurns: z.optional(z.int()),
  resumes: z.optional(z.boolean()),
  cues: z.optional(table),
});

const { none, concern, crisis } = PROTOCOL.entries;
const protocolSchema = z.partial(
  z.strictObject({
    entries: z.partial(
      z.strictObject({ none: byTopic(none), concern: byTopic(concern), crisis: byTopic(crisis) }),
    ),
    cues: table,
    return: words,
    spare: list,
    paths: z.record(z.string(), path),
    steps: z.record(z.string(), step),
    boundaries: byTopic(PROTOCOL.boundaries),
    wordings: z.record(z.string(), list),
  }),
);

const refusal = (file: string, problems: string[]): InputError =>
  new InputError(`${file} can't be used:\n  ${problems.join('\n  ')}`);

/** JSON is YAML too. */
async function readYaml<Value>(file: string, schema: z.ZodMiniType<Value>): Promise<Value> {
  let value: unknown;
  try {
    let text = '';
    for await (const each of everyLine(createReadStream(file))) {
      text += `${each.text}\n`;
      if (text.length > MAX_CHARACTERS) throw new Error('It is over the limit of 2 MB.');
    }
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

/** Each named part of the organisation's file takes the place of the shipped part of that name. */
async function readProtocol(file: string): Promise<Protocol> {
  const own = (await readYaml(file, protocolSchema)) as Partial<Protocol>;
  const over = <Name extends 'cues' | 'paths' | 'steps' | 'boundaries' | 'wordings'>(
    name: Name,
  ): Protocol[Name] => ({ ...PROTOCOL[name], ...own[name] });
  const protocol: Protocol = {
    entries: {
      none: { ...none, ...own.entries?.none },
      concern: { ...concern, ...own.entries?.concern },
      crisis: { ...crisis, ...own.entries?.crisis },
    },
    cues: over('cues'),
    return: own.return ?? PROTOCOL.return,
    spare: own.spare ?? PROTOCOL.spare,
    paths: over('paths'),
    steps: over('steps'),
    boundaries: over('boundaries'),
    wordings: over('wordings'),
  };
  const used = new Set(wordingsNamedIn(protocol));
  const strays = Object.keys(protocol.wordings).filter(
    (name) => !used.has(name) && !(name in PROTOCOL.wordings),
  );
  const problems = [
    ...problemsIn(protocol),
    ...strays.map((name) => `Nothing says the wording "${name}". Check its name.`),
  ];
  if (problems.length > 0) throw refusal(file, problems);
  return protocol;
}

export async function readConfig(file: string): Promise<Site> {
  const { organisation, remoteModels, lines, protocol } = await readYaml(file, configSchema);
  const own =
    protocol === undefined ? undefined : await readProtocol(resolve(dirname(file), protocol));
  return { organisation, remoteModels, lines, protocol: own };
}
