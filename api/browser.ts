/** The package's entry point in a browser. It runs in the thread that calls it. */
import { InputError } from '../models/errors';
import type * as Api from '../types';
import { openInBrowser } from '../workers/browser-runtime';
import { attuneOf } from './attune';

/** A variable, so that a user's bundler doesn't take the folder for a file to bundle. */
const SHIPPED = ['..', 'dist', 'weights'].join('/');

export const load: typeof Api.load = ({ weights, backend, onProgress } = {}) =>
  attuneOf(async () => {
    if (!isSecureContext) throw new InputError('Attune needs a page on https, or on localhost.');
    const url = weights
      ? new URL(weights, location.href)
      : new URL(/* @vite-ignore */ SHIPPED, import.meta.url);
    const { download, runtime } = await openInBrowser({
      weightsUrl: url.href.replace(/\/?$/, '/'),
      backend,
    });
    download.onProgress = ({ loadedBytes, totalBytes }) =>
      onProgress?.({ loadedBytes, totalBytes });
    return runtime;
  });
