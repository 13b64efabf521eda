/** The package's entry point in a browser. It runs in the thread that calls it. */
import { sum } from '../common/arrays';
import { InputError } from '../common/errors';
import { siteFrom } from '../hosting/config';
import { paperFiles } from '../models/paper/manifest';
import { filesForChat } from '../models/weights/manifest';
import type * as Api from '../types';
import { openInBrowser } from '../workers/weights/browser-runtime';
import { attuneOf } from './attune';

export * from './labels';

/** A variable, so that a user's bundler doesn't take the folder for a file to bundle. */
const SHIPPED = ['..', 'dist', 'weights'].join('/');

export const load: typeof Api.load = async ({
  weights,
  weightSet,
  config,
  backend,
  onProgress,
} = {}) =>
  attuneOf(weightSet, config === undefined ? undefined : siteFrom(config), async (chosen) => {
    if (!isSecureContext) throw new InputError('Attune needs a page on https, or on localhost.');
    const url = weights
      ? new URL(weights, location.href)
      : new URL(/* @vite-ignore */ SHIPPED, import.meta.url);
    const { download, embed, paper, paperDownload, runtime } = await openInBrowser({
      weightsUrl: url.href.replace(/\/?$/, '/'),
      backend,
      isLarge: chosen === 'large',
    });
    const pair = chosen === 'paper' ? await paperDownload() : undefined;
    const writer = pair && paperFiles(pair.manifest);
    const totalBytes = sum(filesForChat(runtime.manifest, writer).map(({ bytes }) => bytes));
    const loaded = [0, 0];
    for (const [index, each] of [download, ...(pair ? [pair] : [])].entries())
      each.onProgress = ({ loadedBytes }) => {
        loaded[index] = loadedBytes;
        if (sum(loaded) <= totalBytes) onProgress?.({ loadedBytes: sum(loaded), totalBytes });
      };
    return { runtime, embed, paper: pair && paper };
  });
