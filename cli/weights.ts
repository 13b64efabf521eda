/** What `--models` names: a weight folder, or the paper's set beside the shipped reader. */
import { join } from 'node:path';
import type { Engine } from '../api/attune';
import { isPaperFolder, openFolder, openPaperFolder, openRuntime } from '../api/folder';
import { PAPER_FOLDER } from '../models/paper/manifest';
import { Paper } from '../workers/writers/paper/pair';

export interface Folders {
  main: string;
  /** Set when the paper's pair is what was asked for. */
  paper?: string;
}

export async function foldersFor(models: string, shipped: string): Promise<Folders> {
  if (models === 'paper') return { main: shipped, paper: join(shipped, PAPER_FOLDER) };
  return (await isPaperFolder(models)) ? { main: shipped, paper: models } : { main: models };
}

export async function openEngine(folders: Folders): Promise<Engine> {
  const runtime = openRuntime(await openFolder(folders.main));
  if (folders.paper === undefined) return { runtime };
  const source = await openPaperFolder(folders.paper);
  return { runtime, paper: new Paper(runtime, () => source) };
}
