/** The large listener's files in a browser: whether a site has them, and their download. */
import { sum } from '../../common/arrays';
import { WeightsError } from '../../common/errors';
import { allFiles, filesOf, largeIn, type WeightFile } from '../../models/weights/manifest';
import type { LargeOffer, Progress } from '../wire';
import { Download, STANDARD } from './download';

const bytesOf = (files: WeightFile[]): number => sum(files.map(({ bytes }) => bytes));

/** A site can list it without having its base. Some hosts answer for a missing file with a page. */
async function isServed(url: string): Promise<boolean> {
  const response = await fetch(url, { method: 'HEAD' }).catch(() => undefined);
  return response?.ok === true && !response.headers.get('content-type')?.includes('html');
}

export async function findLarge(download: Download): Promise<LargeOffer | undefined> {
  const { large } = download.manifest;
  const last = large?.base.at(-1);
  if (!large || !last) return undefined;
  const missing = await download.missing(large.shards);
  const isBegun = missing.length < large.shards.length;
  if (!isBegun && !(await isServed(download.folder + last.path))) return undefined;
  return { bytes: bytesOf(large.shards), missingBytes: bytesOf(missing) };
}

/** It has a download of its own, so that its progress is not taken for the listener's in use. */
export async function fetchLarge(
  folder: string,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<void> {
  const download = await Download.openAs(
    { ...STANDARD, expected: (manifest) => filesOf(largeIn(manifest)) },
    folder,
  );
  download.onProgress = onProgress;
  // What the cache refuses is held in memory, which a gigabyte would exhaust.
  const goesOn = (): boolean => !signal.aborted && download.cache.keptAll;
  await download.prefetch(filesOf(largeIn(download.manifest)), goesOn);
  if (!download.cache.keptAll) throw new WeightsError('This browser has no room for it.');
}

export const removeLarge = ({ cache, manifest }: Download): Promise<void> =>
  cache.keepOnly(allFiles(manifest));
