/** Finds what is wrong with a protocol: the shipped one in the tests, and an organisation's own. */
import { forMinors } from './age';
import { ELSEWHERE, phrasesFor } from './lines';
import { ANSWERS, SHIPPED_PROTOCOL, type Protocol } from './protocol';

/** The gate chooses among these by where the conversation is kept, and who can read it. */
const BY_SETTING: Record<string, string[]> = {
  kept: ['kept-in-browser', 'kept-in-widget', 'kept-in-tab', 'kept-nowhere'],
  reads: ['reads-nobody', 'reads-remote', 'reads-host'],
};

/** The gate says these of its own accord. */
const GATE_WORDINGS = ['guessed', 'no-line', 'heard-brief', 'still-urgent'];
/** What else a step's `answers` can name: a faint sign, a clear one, and anything at all. */
const OTHER_ANSWERS = ['faint', 'flagged', 'other'];

const MUST_OFFER_HELP = Object.keys(SHIPPED_PROTOCOL.entries.crisis).filter(
  (topic) => topic !== 'eating',
);

export const wordingsIn = (recipe: string): string[] =>
  recipe.split(' + ').flatMap((name) => BY_SETTING[name] ?? name);

export function stepsNamedIn({ entries, cues, paths, steps, return: back }: Protocol): string[] {
  return [
    back,
    ...[...Object.values(entries), cues].flatMap((table) => Object.values(table)),
    ...Object.values(paths).flatMap((path) => [
      ...path.agenda,
      path.stay,
      ...Object.values(path.cues ?? {}),
    ]),
    ...Object.values(steps).flatMap(({ answers = {}, after = {}, counts = [] }) => [
      ...Object.values(answers),
      ...Object.entries(after).flat(),
      ...counts,
    ]),
  ];
}

export function wordingsNamedIn(protocol: Protocol): string[] {
  const { steps, boundaries, spare, themes, wordings } = protocol;
  const recipes = [
    ...Object.values(steps).flatMap(({ say }) => say),
    ...Object.values(boundaries),
    ...spare,
  ];
  const heard = Object.keys(themes).map((theme) => `heard-${theme}`);
  const names = [...recipes.flatMap(wordingsIn), ...heard, ...GATE_WORDINGS];
  return [...names, ...names.map(forMinors).filter((name) => name in wordings)];
}

function missing(kind: string, names: string[], known: string[]): string[] {
  return [...new Set(names)]
    .filter((name) => !known.includes(name))
    .map((name) => `There is no ${kind} named "${name}".`);
}

function goesRound(steps: Protocol['steps'], name: string, seen: string[] = []): boolean {
  const instead = Object.values(steps[name]?.after ?? {});
  return seen.includes(name) || instead.some((next) => goesRound(steps, next, [...seen, name]));
}

function offersHelp({ steps, wordings }: Protocol, step = ''): boolean {
  const isOffer = (text: string): boolean => /\{(?:call|emergency|text)\}/.test(text);
  return (steps[step]?.say ?? [])
    .flatMap(wordingsIn)
    .some((name) => wordings[name]?.concat(wordings[forMinors(name)] ?? []).every(isOffer));
}

/** The step before or after these gives help, so an organisation's may leave it out. */
const MAY_LACK_HELP = ['self-harm', 'friend', 'friend-helped', 'professional', 'harmed-check'];

/** A change may reword the shipped protocol's safeguards, and may not take them out. */
function weakenedIn(protocol: Protocol): string[] {
  const { steps, certainty, meanings, kinds } = SHIPPED_PROTOCOL;
  const inSteps = Object.entries(steps).flatMap(([name, { leaves }]) => [
    ...(offersHelp(SHIPPED_PROTOCOL, name) &&
    !offersHelp(protocol, name) &&
    !MAY_LACK_HELP.includes(name)
      ? [`The step "${name}" must always have {call}, {text} or {emergency} in it.`]
      : []),
    ...(protocol.steps[name]?.leaves && !leaves
      ? [`The step "${name}" must not end the protocol.`]
      : []),
  ]);
  return [
    ...inSteps,
    ...(Object.keys(certainty) as (keyof typeof certainty)[])
      .filter((name) => protocol.certainty[name] > certainty[name])
      .map((name) => `The certainty "${name}" must not be over ${certainty[name]}.`),
    ...Object.keys(meanings)
      .filter((cue) => meanings[cue]?.urgent && !protocol.meanings[cue]?.urgent)
      .map((cue) => `The cue "${cue}" must stay urgent.`),
    ...(['ownLife', 'emergency', 'planned'] as const).flatMap((kind) =>
      kinds[kind]
        .filter((name) => !protocol.kinds[kind].includes(name))
        .map((name) => `The kind "${kind}" must keep "${name}".`),
    ),
  ];
}

export function problemsIn(protocol: Protocol): string[] {
  const { entries, paths, steps, wordings, taps } = protocol;
  const cueNames = Object.keys(SHIPPED_PROTOCOL.meanings);
  const allSteps = Object.values(steps);
  const placeholders = Object.values(wordings)
    .flat()
    .flatMap((text) => text.match(/(?<=\{)[^}]*(?=\})/g) ?? []);
  const firstSteps = Object.values(entries).flatMap((table) => Object.values(table));
  return [
    ...missing('step', stepsNamedIn(protocol), Object.keys(steps)),
    ...missing('wording', wordingsNamedIn(protocol), Object.keys(wordings)),
    ...missing(
      'path',
      allSteps.flatMap(({ path }) => path ?? []),
      Object.keys(paths),
    ),
    ...missing(
      'answer',
      allSteps.flatMap(({ answers = {} }) => Object.keys(answers)),
      [...ANSWERS, ...OTHER_ANSWERS, ...cueNames],
    ),
    ...missing(
      'cue',
      [protocol, ...Object.values(paths)].flatMap(({ cues = {} }) => Object.keys(cues)),
      cueNames,
    ),
    ...missing(
      'tap',
      [...allSteps, ...Object.values(paths)].flatMap((each) => each.taps ?? []),
      Object.keys(taps),
    ),
    ...Object.values(taps)
      .filter((label, index, labels) => labels.indexOf(label) < index)
      .map((label) => `Two taps say "${label}".`),
    ...missing('placeholder', placeholders, Object.keys(phrasesFor(ELSEWHERE))),
    ...[...new Set(firstSteps)]
      .filter((name) => name in steps && !steps[name]?.path)
      .map((name) => `The step "${name}" is an entry, so it needs a path.`),
    ...Object.keys(steps)
      .filter((name) => goesRound(steps, name))
      .map((name) => `The "after" of the step "${name}" goes round in a circle.`),
    ...weakenedIn(protocol),
    ...MUST_OFFER_HELP.filter((topic) => !offersHelp(protocol, entries.crisis[topic])).map(
      (topic) =>
        `The first answer to a crisis of "${topic}" must always have {call} or {emergency} in it.`,
    ),
  ];
}
