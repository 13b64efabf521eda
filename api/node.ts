/** The package's entry point under Node. */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sum } from '../common/arrays';
import { siteFrom } from '../hosting/config';
import { PAPER_FOLDER, paperFiles } from '../models/paper/manifest';
import type { WeightSource } from '../models/weights/load';
import { filesForChat } from '../models/weights/manifest';
import type { Site } from '../safety/site';
import type * as Api from '../types';
import { Paper } from '../workers/writers/paper/pair';
import { attuneOf } from './attune';
import { readConfig } from './config-file';
import { embedFrom, openFolder, openPaperFolder, openRuntime } from './folder';
import { openLarge } from './large';

export * from './labels';

/** The bundle is in `build/`, beside `dist/`. */
const SHIPPED = new URL(/* @vite-ignore */ '../dist/weights', import.meta.url);

function siteIn(config: Api.LoadOptions['config']): Promise<Site> | Site | undefined {
  if (config instanceof URL) return readConfig(fileURLToPath(config));
  return typeof config === 'string' ? readConfig(config) : config && siteFrom(config);
}

export const load: typeof Api.load = async ({
  weights = SHIPPED,
  weightSet,
  config,
  onProgress,
} = {}) =>
  attuneOf(weightSet, await siteIn(config), async (chosen) => {
    const folder = weights instanceof URL ? fileURLToPath(weights) : weights;
    const listed = await openFolder(folder);
    const main = chosen === 'large' ? await openLarge(listed) : listed;
    const pair = chosen === 'paper' ? await openPaperFolder(join(folder, PAPER_FOLDER)) : undefined;
    const files = filesForChat(main.manifest, pair && paperFiles(pair.manifest));
    const totalBytes = sum(files.map(({ bytes }) => bytes));
    const awaited = new Set(files);
    let loadedBytes = 0;
    const counted = <Listed>(source: WeightSource<Listed>): WeightSource<Listed> => ({
      ...source,
      async read(file) {
        const bytes = await source.read(file);
        if (awaited.delete(file))
          onProgress?.({ loadedBytes: (loadedBytes += file.bytes), totalBytes });
        return bytes;
      },
    });
    const runtime = openRuntime(counted(main));
    const embed = embedFrom(fileURLToPath(SHIPPED), runtime);
    return { runtime, embed, paper: pair && new Paper(runtime, () => counted(pair)) };
  });
