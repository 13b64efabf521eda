/** An organisation's protocol file: its shape, and how it is laid over the shipped protocol. */
import * as z from 'zod/mini';
import { forMinors } from '../safety/age';
import { problemsIn, wordingsNamedIn } from '../safety/check';
import { LEVELS, SHIPPED_PROTOCOL, type Protocol } from '../safety/protocol';
import { byLabel } from '../common/labels';

export const words = z.string().check(z.trim(), z.minLength(1, 'must not be empty'));
const list = z.array(words).check(z.minLength(1, 'must not be empty'));
const table = z.record(z.string(), words);
const flag = z.boolean();

/** The reader knows only the shipped names, so a table of them can be changed and not added to. */
const sameKeys = (shipped: object, value: z.ZodMiniType = words): z.ZodMiniType =>
  z.partialRecord(z.enum(Object.keys(shipped)), value);

const step = z.extend(
  z.partial(
    z.strictObject({
      path: words,
      answers: table,
      taps: list,
      counts: list,
      after: table,
      direct: flag,
      leaves: flag,
      discreet: flag,
      repeats: flag,
    }),
  ),
  { say: list },
);
const path = z.strictObject({
  agenda: list,
  stay: words,
  calmTurns: z.optional(z.int()),
  resumes: z.optional(flag),
  cues: z.optional(table),
  taps: z.optional(list),
});
const meaning = z.extend(
  z.partial(
    z.strictObject({
      urgent: flag,
      explains: flag,
      reassures: flag,
      asks: flag,
      returns: list,
      opens: list,
      worsens: list,
    }),
  ),
  { means: words },
);

const shipped = SHIPPED_PROTOCOL;

export const protocolSchema = z.partial(
  z.strictObject({
    certainty: sameKeys(shipped.certainty, z.number().check(z.gt(0), z.lte(1))),
    entries: z.partial(
      z.strictObject(byLabel(LEVELS, (level) => sameKeys(shipped.entries[level]))),
    ),
    kinds: sameKeys(shipped.kinds, list),
    meanings: sameKeys(shipped.meanings, meaning),
    cues: table,
    taps: table,
    return: words,
    spare: list,
    paths: z.record(z.string(), path),
    steps: z.record(z.string(), step),
    boundaries: sameKeys(shipped.boundaries),
    themes: z.record(z.string(), list),
    wordings: z.record(z.string(), list),
  }),
) as z.ZodMiniType<Partial<Protocol>>;

/**
 * Each named part of the file takes the place of the shipped part of that name. A path or a step
 * keeps the shipped one's taps unless it has its own, and the cues and answers that it leaves out.
 * An own wording is said to minors too, unless the file has one for them.
 */
export function laidOver(own: Partial<Protocol>): Protocol {
  const over = <Name extends Exclude<keyof Protocol, 'return' | 'spare'>>(
    name: Name,
  ): Protocol[Name] => ({ ...shipped[name], ...own[name] });
  const paths = Object.entries(over('paths')).map(([name, each]) => {
    const { taps, cues } = shipped.paths[name] ?? {};
    return [name, { ...(taps && { taps }), ...each, cues: { ...cues, ...each.cues } }] as const;
  });
  const steps = Object.entries(over('steps')).map(([name, each]) => {
    const { taps, repeats, answers } = shipped.steps[name] ?? {};
    const kept = { ...(taps && { taps }), ...(repeats && { repeats }) };
    const answered = each.answers && { answers: { ...answers, ...each.answers } };
    return [name, { ...kept, ...each, ...answered }] as const;
  });
  const reworded = Object.keys(own.wordings ?? {}).map(forMinors);
  const standing = Object.entries(shipped.wordings).filter(([name]) => !reworded.includes(name));
  return {
    certainty: over('certainty'),
    entries: byLabel(LEVELS, (level) => ({ ...shipped.entries[level], ...own.entries?.[level] })),
    kinds: over('kinds'),
    meanings: over('meanings'),
    cues: over('cues'),
    taps: over('taps'),
    return: own.return ?? shipped.return,
    spare: own.spare ?? shipped.spare,
    paths: Object.fromEntries(paths),
    steps: Object.fromEntries(steps),
    boundaries: over('boundaries'),
    themes: over('themes'),
    wordings: { ...Object.fromEntries(standing), ...own.wordings },
  };
}

export function problemsInOwn(protocol: Protocol): string[] {
  const used = new Set(wordingsNamedIn(protocol));
  const strays = Object.keys(protocol.wordings).filter(
    (name) => !used.has(name) && !(name in shipped.wordings),
  );
  return [
    ...problemsIn(protocol),
    ...strays.map((name) => `Nothing says the wording "${name}". Check its name.`),
  ];
}
