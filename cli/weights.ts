/** What `--models` names: a weight folder, or the large listener or the paper's set beside the shipped reader. */
import { join } from 'node:path';
import type { Engine } from '../api/attune';
import { embedFrom, isPaperFolder, openFolder, openPaperFolder, openRuntime } from '../api/folder';
import { largeFolder, makeLarge, openLarge } from '../api/large';
import { PAPER_FOLDER } from '../models/paper/manifest';
import type { WeightSource } from '../models/weights/load';
import { largeIn } from '../models/weights/manifest';
import type { Site } from '../safety/site';
import { Directory } from '../workers/dialogue/directory';
import { Paper } from '../workers/writers/paper/pair';
import { progressLine } from './progress';

const megabytes = (bytes: number): string => Math.round(bytes / 1e6).toLocaleString('en');

export interface Folders {
  shipped: string;
  main: string;
  /** Set when the paper's pair is what was asked for. */
  paper?: string;
  /** Whether the large listener takes the place of `main`'s. */
  isLarge?: boolean;
}

export async function foldersFor(models: string, shipped: string): Promise<Folders> {
  const usual = { shipped, main: shipped };
  if (models === 'large') return { ...usual, isLarge: true };
  if (models === 'paper') return { ...usual, paper: join(shipped, PAPER_FOLDER) };
  return (await isPaperFolder(models)) ? { ...usual, paper: models } : { shipped, main: models };
}

/** Makes the large listener first, if it has not been made. */
export async function madeLarge(shipped: string, from?: string): Promise<WeightSource> {
  const source = await openFolder(shipped);
  const show = progressLine();
  let isBegun = false;
  await makeLarge(source, {
    from,
    onProgress(made, total) {
      const { file } = largeIn(source.manifest).source;
      if (!isBegun)
        console.error(
          `Making the large listener in ${largeFolder()}, from the publisher's ${megabytes(file.bytes)} MB. If this is stopped, it goes on from there next time.`,
        );
      isBegun = true;
      show(`Made ${megabytes(made)} of ${megabytes(total)} MB`, made === total);
    },
  });
  return openLarge(source);
}

export const openMain = ({ main, isLarge }: Folders): Promise<WeightSource> =>
  isLarge ? madeLarge(main) : openFolder(main);

export async function openEngine(folders: Folders, site?: Site): Promise<Engine> {
  const runtime = openRuntime(await openMain(folders));
  const directory = site && new Directory(site, embedFrom(folders.shipped, runtime));
  if (folders.paper === undefined) return { runtime, directory };
  const source = await openPaperFolder(folders.paper);
  return { runtime, directory, paper: new Paper(runtime, () => source) };
}
