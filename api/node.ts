/** The package's entry point under Node. */
import { fileURLToPath } from 'node:url';
import { sum } from '../models/arrays';
import { filesForChat } from '../models/weights/manifest';
import type * as Api from '../types';
import { attuneOf } from './attune';
import { openFolder, openRuntime } from './folder';

/** The bundle is in `build/`, beside `dist/`. */
const SHIPPED = new URL(/* @vite-ignore */ '../dist/weights', import.meta.url);

export const load: typeof Api.load = ({ weights = SHIPPED, onProgress } = {}) =>
  attuneOf(async () => {
    const source = await openFolder(weights instanceof URL ? fileURLToPath(weights) : weights);
    const totalBytes = sum(filesForChat(source.manifest).map(({ bytes }) => bytes));
    let loadedBytes = 0;
    return openRuntime({
      ...source,
      async read(file) {
        const bytes = await source.read(file);
        loadedBytes += file.bytes;
        if (loadedBytes <= totalBytes) onProgress?.({ loadedBytes, totalBytes });
        return bytes;
      },
    });
  });
