/**
 * Blind judging, through files: each sheet holds its instructions and its shuffled, unnamed items,
 * and a judge answers it in a `.verdicts` file of the same name.
 */
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { at } from '../../../common/arrays';
import { InputError } from '../../../common/errors';
import { seededRandom } from '../../../common/random';
import { readRecords } from '../data';

/** Gives each item's verdict in the items' own order, or nothing while there are no verdicts. */
export async function judge(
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
      const [, number, verdict = ''] = /^#?(\d+)\s+(.+)$/.exec(line.trim()) ?? [];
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
