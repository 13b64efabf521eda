/** The shape of an organisation's config, and the site that it describes. */
import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import * as z from 'zod/mini';
import en from 'zod/v4/locales/en.js';
import { InputError } from '../common/errors';
import { COUNTRIES } from '../safety/lines';
import { firstWay, purposeOf, waysTo } from '../safety/own-lines';
import type { Protocol } from '../safety/protocol';
import { PURPOSES, servicesOf, type Service, type Site } from '../safety/site';
import { laidOver, problemsInOwn, protocolSchema, words } from './own-protocol';
import { addressOf, closureOf, countryOf, hoursOf, numberOf, timeZoneOf } from './parse-values';

extend([names]);

const VERSION = 1;
/** The reader reads each example whenever the models load. */
const MAX_EXAMPLES = 400;

/** Other spellings of a field's name. Letter case, `-` and `_` never matter. */
export const SPELLINGS: Record<string, string> = {
  organization: 'organisation',
  color: 'colour',
  phone: 'call',
  sms: 'text',
  url: 'link',
  description: 'about',
  closures: 'closed',
};

const folded = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** An object that takes any spelling of its fields, and no other field. */
function fields<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniType<z.infer<z.ZodMiniObject<Shape, z.core.$strict>>> {
  const known = new Map(Object.keys(shape).map((name) => [folded(name), name]));
  const respelt = z.transform((given: unknown) => {
    if (typeof given !== 'object' || given === null || Array.isArray(given)) return given;
    const taken = new Set(Object.keys(given));
    const entries = Object.entries(given).map(([typed, value]: [string, unknown]) => {
      const name = known.get(SPELLINGS[folded(typed)] ?? folded(typed)) ?? typed;
      // A second spelling of one field stays as it is, and so is refused.
      const key = taken.has(name) ? typed : name;
      taken.add(key);
      return [key, value] as const;
    });
    return Object.fromEntries(entries);
  });
  return z.pipe(respelt, z.strictObject(shape));
}

/** A string that `read` understands. */
function typed<Value>(
  read: (text: string) => Value | undefined,
  message: string,
): z.ZodMiniType<Value> {
  return z.pipe(
    z.string(message),
    z.transform((input, { issues }) => {
      const value = read(input.trim());
      if (value === undefined) issues.push({ code: 'custom', input, message });
      return value as Value;
    }),
  );
}

/** A list, or its one item alone. */
const oneOrMore = <Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> =>
  z.pipe(
    z.transform((given: unknown) => [given].flat()),
    z.array(item).check(z.minLength(1, 'must not be empty')),
  );

const upTo = (most: number): z.ZodMiniType<string> =>
  words.check(z.maxLength(most, `must have at most ${most} characters`));

const optional = <Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): z.ZodMiniOptional<Schema> => z.optional(schema).check(z.describe(description));

const number = typed(numberOf, 'must be a telephone number in quotes');
const address = typed(addressOf, 'must be a web address, such as https://example.org/help');
const timeZone = typed(timeZoneOf, 'must be like Europe/London');
const country = typed(
  countryOf,
  `must be a country with a listed line, or other: ${COUNTRIES.join(', ')}`,
);
const colour = typed(
  (text) => (colord(text).isValid() ? colord(text).alpha(1).toHex() : undefined),
  "must be a colour, in quotes if it starts with #, such as '#5b3a8c'",
);
const purpose = typed(
  (text) => PURPOSES.find((each) => each === text.toLowerCase()),
  `must be one of ${PURPOSES.join(', ')}`,
);
const hours = typed(hoursOf, 'must be like Mon-Fri 9:00-17:00, or Sat 8pm-8am');
const closure = typed(
  closureOf,
  'must be like 2027-03-26, 25 December, or 24 December to 2 January',
);

const service = {
  name: upTo(100),
  about: optional(upTo(300), 'A sentence that says what it is.'),
  call: optional(number, 'A number to ring, in quotes.'),
  text: optional(number, 'A number to text, in quotes.'),
  keyword: optional(words.check(z.regex(/^\w+$/, 'must be one word')), 'The word to text.'),
  chat: optional(address, 'The address of a web chat.'),
  email: optional(z.email('must be an email address'), 'An email address.'),
  link: optional(address, 'The address of its page.'),
  hours: optional(oneOrMore(hours), 'Such as Mon-Fri 9:00-17:00. With none, it is always open.'),
  closed: optional(oneOrMore(closure), 'Such as 2027-03-26, or 24 December to 2 January.'),
  timeZone: optional(timeZone, 'The zone of its hours and closures, such as Europe/London.'),
  examples: optional(oneOrMore(upTo(300)), 'Ways in which people ask for it.'),
};

const line = fields({
  ...service,
  purpose: optional(purpose, `What it is offered for: ${PURPOSES.join(', ')}.`),
  country: optional(country, 'Offers it only to people in this country.'),
});

export const configSchema = fields({
  $schema: z.optional(z.string()),
  version: z.optional(z.literal(VERSION, `must be ${VERSION}; a later one needs a newer Attune`)),
  organisation: optional(words, 'Who provides this copy.'),
  name: optional(
    upTo(30).check(z.regex(/^[^{}]*$/, 'must have no braces')),
    'In place of "Attune".',
  ),
  logo: optional(words, 'The path of a square PNG, SVG, JPEG or WebP image, from this file.'),
  colour: optional(colour, 'The colour of buttons and links.'),
  greeting: optional(upTo(200), 'The first words on the page.'),
  country: optional(country, 'Whose crisis line is offered, until a visitor says otherwise.'),
  timeZone: optional(timeZone, 'The zone of all hours and closures that name none.'),
  privacyUrl: optional(address, 'The address of your privacy policy.'),
  remoteModels: optional(
    z.union([z.boolean(), z.stringbool()], 'must be true or false'),
    'False removes remote models.',
  ),
  lines: optional(z.array(line), 'Your help lines.'),
  resources: optional(z.array(fields(service)), 'What a card beside a reply can point to.'),
  protocol: optional(
    z.union([words, z.looseObject({})], 'must be the path of a file, or the changes themselves'),
    'Your changes to the crisis protocol, or the path of a file of them.',
  ),
});

export type Config = z.infer<typeof configSchema>;

const refusal = (source: string, problems: string[]): InputError =>
  new InputError(`${source} can't be used:\n  ${problems.join('\n  ')}`);

function parsed<Value>(schema: z.ZodMiniType<Value>, value: unknown, source: string): Value {
  const { data, error } = schema.safeParse(value, { error: en().localeError });
  if (!error) return data;
  throw refusal(
    source,
    error.issues.map(({ path, message }) => `${path.join('.') || 'The file'}: ${message}`),
  );
}

/** `source` names it in an error. */
export const configOf = (value: unknown, source: string): Config =>
  parsed(configSchema, value ?? {}, source);

export function protocolOf(value: unknown, source: string): Protocol {
  const protocol = laidOver(parsed(protocolSchema, value, source));
  const problems = problemsInOwn(protocol);
  if (problems.length > 0) throw refusal(source, problems);
  return protocol;
}

function problemsInSite(site: Site): string[] {
  const all = servicesOf(site);
  const where = (each: Service): string => {
    const at = all.indexOf(each) - site.lines.length;
    return at < 0 ? `lines.${at + site.lines.length}` : `resources.${at}`;
  };
  const those = <Item extends Service>(
    list: Item[],
    isWrong: (each: Item) => unknown,
    problem: string,
  ): string[] => list.filter(isWrong).map((each) => `${where(each)}: ${problem}`);
  const examples = all.flatMap((each) => each.examples ?? []).length;
  return [
    ...those(all, (each) => waysTo(each).length === 0, 'needs a call, text, chat, email or link'),
    ...those(
      all,
      (each) => (each.hours ?? each.closed) && !each.timeZone,
      'has hours or closures, so it needs a timeZone',
    ),
    ...those(
      site.lines,
      (each) => ['emergency', 'crisis'].includes(purposeOf(each)) && !firstWay([each]),
      'needs a call, text or chat, unless its purpose is listening or advice',
    ),
    ...those(site.resources, (each) => !each.examples, 'needs examples of how people ask for it'),
    ...those(
      site.resources,
      (each) => all.find(({ name }) => name === each.name) !== each,
      'has the same name as a line or another resource',
    ),
    ...(examples > MAX_EXAMPLES
      ? [`It has ${examples} examples, and the limit is ${MAX_EXAMPLES}.`]
      : []),
  ];
}

/** Where the config names a file of changes to the protocol, `fromFile` is what that gives. */
export function siteOf(config: Config, source: string, fromFile?: Protocol): Site {
  const { organisation, name, logo, colour, greeting, country, privacyUrl, protocol } = config;
  const inZone = <Item extends Service>(list: Item[] = []): Item[] =>
    list.map((each) => ({ timeZone: config.timeZone, ...each }));
  if (typeof protocol === 'string' && !fromFile)
    throw refusal(source, ['protocol: must be the changes themselves, since no file is read here']);
  const site: Site = {
    ...{ organisation, name, logo, colour, greeting, country, privacyUrl },
    remoteModels: config.remoteModels ?? true,
    lines: inZone(config.lines),
    resources: inZone(config.resources),
    protocol:
      typeof protocol === 'object' ? protocolOf(protocol, `${source}'s protocol`) : fromFile,
  };
  const problems = problemsInSite(site);
  if (problems.length > 0) throw refusal(source, problems);
  return site;
}

/** The site for a config that a program has made or parsed itself. */
export function siteFrom(config: unknown): Site {
  if (typeof config !== 'object' || config instanceof URL)
    throw new InputError('The config must be an object. Only under Node can it be a file.');
  return siteOf(configOf(config, 'The config'), 'The config');
}
