/** The protocol's data hangs together. */
import { expect, test } from 'vitest';
import { ANSWER_NAMES } from '../../workers/safety/answers';
import { CUE_NAMES, THEME_NAMES } from '../../workers/safety/cues';
import { COUNTRIES, phrasesFor } from '../../workers/safety/lines';
import { PROTOCOL } from '../../workers/safety/script';

const { entries, cues, paths, steps, boundaries, wordings } = PROTOCOL;
const allPaths = Object.values(paths);
const allSteps = Object.values(steps);

test('names only steps that exist, and leaves none out of reach', () => {
  const targets = [
    PROTOCOL.return,
    ...[...Object.values(entries), cues].flatMap(Object.values),
    ...allPaths.flatMap((path) => [...path.agenda, path.stay, ...Object.values(path.cues ?? {})]),
    ...allSteps.flatMap((step) => [
      ...Object.values(step.answers ?? {}),
      ...Object.entries(step.after ?? {}).flat(),
      ...(step.counts ?? []),
    ]),
  ];
  expect(new Set(targets.filter(Boolean))).toEqual(new Set(Object.keys(steps)));
});

test('names only wordings that exist, and uses every one', () => {
  const bySetting = {
    kept: ['kept-in-browser', 'kept-in-tab', 'kept-nowhere'],
    reads: ['reads-nobody', 'reads-remote'],
  };
  const used = [...allSteps.flatMap(({ say }) => say), ...Object.values(boundaries)]
    .flatMap((recipe) => recipe.split(' + '))
    .flatMap((name) => bySetting[name] ?? name);
  const themes = THEME_NAMES.map((theme) => `heard-${theme}`);
  expect(new Set([...used, ...themes])).toEqual(new Set(Object.keys(wordings)));
});

test('names only paths, answers and cues that exist', () => {
  const entered = Object.values(entries)
    .flatMap(Object.values)
    .map((name) => steps[name].path);
  const named = allSteps.map(({ path }) => path).filter(Boolean);
  expect(Object.keys(paths)).toEqual(expect.arrayContaining([...entered, ...named]));
  expect(ANSWER_NAMES).toEqual(
    expect.arrayContaining(allSteps.flatMap((s) => Object.keys(s.answers ?? {}))),
  );
  expect(CUE_NAMES).toEqual(
    expect.arrayContaining([PROTOCOL, ...allPaths].flatMap((p) => Object.keys(p.cues ?? {}))),
  );
});

test.each(COUNTRIES)('has text for every placeholder in %s', (country) => {
  const texts = Object.values(wordings).flat();
  expect(texts.filter((text) => typeof text !== 'string')).toEqual([]);
  const placeholders = texts.flatMap((text) =>
    [...text.matchAll(/\{(.*?)\}/g)].map((found) => found[1]),
  );
  expect(new Set(placeholders)).toEqual(new Set(Object.keys(phrasesFor(country))));
});
