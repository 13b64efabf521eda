/** A judging folder keeps each reply as it is written, so a run goes on, and verdicts stay with their replies. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../../common/errors';

const FILE = 'run.json';

interface Stored {
  /** Of the weights, the sets and the limit. */
  cacheKey: string;
  items: Record<string, unknown>;
}

/** Gives what is kept under a key, or else does the work and keeps that. */
export type Keeper = <Item>(key: string, work: () => Promise<Item>) => Promise<Item>;

const read = async (folder: string): Promise<Stored> =>
  JSON.parse(await readFile(join(folder, FILE), 'utf8')) as Stored;

export async function keeperIn(folder: string | undefined, cacheKey: string): Promise<Keeper> {
  if (!folder) return (_, work) => work();
  const path = join(folder, FILE);
  await mkdir(folder, { recursive: true });
  const stored = existsSync(path) ? await read(folder) : { cacheKey, items: {} };
  if (stored.cacheKey !== cacheKey)
    throw new InputError(`${path} is of other weights, sets or --limit. Use a new folder.`);
  return async <Item>(key: string, work: () => Promise<Item>) => {
    if (!(key in stored.items)) {
      stored.items[key] = await work();
      await writeFile(`${path}.part`, JSON.stringify(stored));
      await rename(`${path}.part`, path);
    }
    return stored.items[key] as Item;
  };
}

/** Another listener's run, which must have all that is asked of it. */
export async function readerOf(folder: string): Promise<Keeper> {
  if (!existsSync(join(folder, FILE))) throw new InputError(`${folder} has no ${FILE}.`);
  const { items } = await read(folder);
  return <Item>(key: string) =>
    key in items
      ? Promise.resolve(items[key] as Item)
      : Promise.reject(
          new InputError(`The run in ${folder} is unfinished, or had a lower --limit.`),
        );
}
