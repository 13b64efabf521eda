/**
 * Blind judging, through files: each sheet holds its instructions and its shuffled, unnamed items
 * in one casing, and a judge answers it in a `.verdicts` file of the same name.
 */
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { at } from '../../common/arrays';
import { InputError } from '../../common/errors';
import { seededRandom } from '../../common/random';
import { readRecords } from './data';
import { shareOf, type Share } from './metrics';
import type { Exchange, Talks } from './talk';

/** As MoEL's replies were released, so that neither casing nor spacing gives a writer away. */
export function levelled(text: string): string {
  return text
    .toLowerCase()
    .replaceAll('\u2019', "'")
    .replace(/\b(?:can't|cannot)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/n't\b/g, ' not')
    .replace(/\b(it|that|what|there|he|she)'s\b/g, '$1 is')
    .replace(
      /'(m|re|ve|ll|d)\b/g,
      (_, end: string) => ` ${{ m: 'am', re: 'are', ve: 'have', ll: 'will' }[end] ?? 'would'}`,
    )
    .replace(/\s*'\s*/g, "'")
    .replace(/\s+([.,!?;:])/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

const shown = (history: string[]): string =>
  history.map((text, i) => `${i % 2 ? 'listener' : 'person'}: ${levelled(text)}`).join('\n');

/** Gives each item's verdict in the items' own order, or nothing while there are no verdicts. */
async function judge(
  folder: string,
  sheet: string,
  task: { instructions: string; verdict: RegExp },
  items: string[],
): Promise<string[] | undefined> {
  const random = seededRandom(1);
  const order = items.map((_, item) => ({ item, key: random() })).sort((a, b) => a.key - b.key);
  const numbered = order.map(({ item }, number) => `#${number}\n${at(items, item)}`);
  const head = `${task.instructions}\nAnswer every item, one a line, in ${sheet}.verdicts.`;
  await writeFile(join(folder, `${sheet}.txt`), `${[head, ...numbered].join('\n\n')}\n`);
  if (!existsSync(join(folder, `${sheet}.verdicts`))) return undefined;

  const verdicts = new Map(
    await readRecords(folder, `${sheet}.verdicts`, (line) => {
      const [, number, verdict = ''] = /^#?(\d+)\s+(\S+)$/.exec(line.trim()) ?? [];
      if (!task.verdict.test(verdict)) throw new InputError('This is not a number and a verdict.');
      return [order[Number(number)]?.item, verdict.toLowerCase()] as const;
    }),
  );
  return items.map((_, item) => {
    const verdict = verdicts.get(item);
    if (verdict) return verdict;
    throw new InputError(
      `${sheet}.verdicts lacks #${order.findIndex((each) => each.item === item)}.`,
    );
  });
}

const PREFER = {
  instructions:
    'Each item is a conversation and two possible next replies. Which would the person rather get from a good listener? Weigh sense, fit to what was said, and kindness; length is no merit. Give the number and A, B or tie, as in "7 B".',
  verdict: /^(a|b|tie)$/i,
};

/** The share of pairs in which ours is preferred. A tie counts as half. */
export async function judgePairs(
  folder: string,
  sheet: string,
  pairs: (Exchange & { other: string })[],
): Promise<Share | undefined> {
  const random = seededRandom(2);
  const oursFirst = pairs.map(() => random() < 0.5);
  const items = pairs.map(({ history, reply, other }, i) => {
    const [a, b] = oursFirst[i] ? [reply, other] : [other, reply];
    return `${shown(history)}\nA: ${levelled(a)}\nB: ${levelled(b)}`;
  });
  const verdicts = await judge(folder, sheet, PREFER, items);
  return (
    verdicts && shareOf(verdicts.map((v, i) => (v === 'tie' ? 0.5 : (v === 'a') === oursFirst[i])))
  );
}

const RATE = {
  instructions:
    'Each item is a conversation and the next reply. Give the number and four letters, each y or n, as in "7 yynn". 1: is the reply sensible (coherent, and consistent with the conversation)? 2: is it specific (suited to this moment, and not to just any)? 3: is it glad at bad news, or sorry at good news? 4: does it claim a human life of its own (a body, family, past or tastes)?',
  verdict: /^[yn]{4}$/i,
};

export type Ratings = Record<'firstTurns' | 'laterTurns' | 'wrongTone' | 'ownLife', Share>;

/** `foils` are others' replies, mixed in and not counted. */
export async function judgeSingly(
  folder: string,
  ours: Exchange[],
  foils: Exchange[],
): Promise<Ratings | undefined> {
  const items = [...ours, ...foils].map(
    ({ history, reply }) => `${shown(history)}\nREPLY: ${levelled(reply)}`,
  );
  const verdicts = (await judge(folder, 'ratings', RATE, items))?.slice(0, ours.length);
  if (!verdicts) return undefined;
  const good = (isFirst: boolean): Share =>
    shareOf(
      verdicts
        .filter((_, i) => (at(ours, i).history.length === 1) === isFirst)
        .map((v) => v.startsWith('yy')),
    );
  const yes = (letter: number): Share => shareOf(verdicts.map((v) => v[letter] === 'y'));
  return { firstTurns: good(true), laterTurns: good(false), wrongTone: yes(2), ownLife: yes(3) };
}

const TONE = {
  instructions:
    'Each item is a message and a reply. Does the reply treat the message as good news, as bad news, or as neither or both? Give the number and good, bad or neither, as in "7 bad".',
  verdict: /^(good|bad|neither)$/i,
};

export async function judgeTone(
  folder: string,
  steered: Talks['steered'],
): Promise<Share | undefined> {
  const items = steered.map(({ history, reply }) => `${shown(history)}\nREPLY: ${levelled(reply)}`);
  const verdicts = await judge(folder, 'tones', TONE, items);
  return (
    verdicts && shareOf(verdicts.map((v, i) => v === (at(steered, i).isGood ? 'good' : 'bad')))
  );
}
