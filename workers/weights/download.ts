/** The browser's source of weights, for any weight folder: retries and progress, through the cache. */
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { parseMatcherManifest, type MatcherManifest } from '../../models/matcher';
import { paperFiles, parsePaperManifest, type PaperManifest } from '../../models/paper/manifest';
import { verify, type Bytes, type WeightSource } from '../../models/weights/load';
import {
  allFiles,
  filesForChat,
  filesOf,
  MANIFEST_PATH,
  parseManifest,
  withLarge,
  type Manifest,
  type WeightFile,
} from '../../models/weights/manifest';
import type { Progress } from '../wire';
import { WeightCache } from './cache';
import { fetchBytes } from './fetch';
import { ProgressMeter } from './progress';

/** How to read one kind of weight folder. */
export interface FolderFormat<Listed> {
  parse: (manifest: Bytes) => Listed;
  /** Every file that it lists. The cache drops any other. */
  files: (manifest: Listed) => WeightFile[];
  /** The files that progress is counted against, where that is not all of them. */
  expected?: (manifest: Listed) => WeightFile[];
}

export const STANDARD: FolderFormat<Manifest> = {
  parse: parseManifest,
  files: (manifest) => [...allFiles(manifest), ...(manifest.large ? filesOf(manifest.large) : [])],
  expected: filesForChat,
};
export const LARGE: FolderFormat<Manifest> = {
  ...STANDARD,
  expected: (manifest) => filesForChat(withLarge(manifest)),
};
export const PAPER: FolderFormat<PaperManifest> = { parse: parsePaperManifest, files: paperFiles };
export const MATCHER: FolderFormat<MatcherManifest> = {
  parse: parseMatcherManifest,
  files: filesOf,
};

export interface Patience {
  retries: number;
  /** The wait before the first retry. It doubles for each after that. */
  minTimeout: number;
  /** An attempt is given up when nothing has arrived for this long. */
  stallMs: number;
}

const PATIENCE: Patience = { retries: 4, minTimeout: 500, stallMs: 30_000 };
/** With a copy in hand, a bad connection is not worth a wait. */
const HASTE: Patience = { retries: 0, minTimeout: 0, stallMs: 3000 };
/** Enough to keep the connection busy while a file is hashed and stored. */
const FILES_AT_ONCE = 3;

/** The manifest is kept with the files, and stands in whenever the server's can't be had. */
async function loadManifest<Listed>(
  format: FolderFormat<Listed>,
  folder: string,
  cache: WeightCache,
  patience: Patience,
): Promise<Listed> {
  const kept = await cache.getManifest();
  const { stallMs, ...retrying } = kept ? HASTE : patience;
  try {
    const bytes = await pRetry(() => fetchBytes(folder + MANIFEST_PATH, stallMs), retrying);
    const manifest = format.parse(bytes);
    await cache.keepOnly(format.files(manifest));
    await cache.setManifest(bytes);
    return manifest;
  } catch (error) {
    if (!kept) throw error;
    return format.parse(kept);
  }
}

export class Download<Listed = Manifest> implements WeightSource<Listed> {
  onProgress: ((progress: Progress) => void) | undefined;
  private readonly meter: ProgressMeter;

  private constructor(
    readonly folder: string,
    readonly manifest: Listed,
    expected: WeightFile[],
    readonly cache: WeightCache,
    private readonly patience: Patience,
  ) {
    this.meter = new ProgressMeter(expected, (progress) => this.onProgress?.(progress));
  }

  /** `folder` is an address that ends in a slash. Only its manifest is fetched. */
  static async openAs<Listed>(
    format: FolderFormat<Listed>,
    folder: string,
    patience = PATIENCE,
  ): Promise<Download<Listed>> {
    const cache = await WeightCache.open(folder);
    const manifest = await loadManifest(format, folder, cache, patience);
    const expected = (format.expected ?? format.files)(manifest);
    return new Download(folder, manifest, expected, cache, patience);
  }

  static open(folder: string, patience = PATIENCE): Promise<Download> {
    return Download.openAs(STANDARD, folder, patience);
  }

  async read(file: WeightFile): Promise<Bytes> {
    const bytes = (await this.cache.get(file)) ?? (await this.fetch(file));
    this.meter.finish(file);
    return bytes;
  }

  /** Those of the files that would have to come over the network. */
  async missing(files: WeightFile[]): Promise<WeightFile[]> {
    const isKept = await Promise.all(files.map((file) => this.cache.has(file)));
    return files.filter((_, index) => !isKept[index]);
  }

  /** Brings files into the cache, a few at a time, without holding them in memory. */
  async prefetch(files: WeightFile[], goesOn = (): boolean => true): Promise<void> {
    const missing = await this.missing(files);
    for (const file of files) if (!missing.includes(file)) this.meter.finish(file);
    const errors: unknown[] = [];
    // After a failure no more are started, but those under way are finished and kept.
    await pLimit(FILES_AT_ONCE).map(missing, async (file) => {
      if (errors.length === 0 && goesOn())
        await this.read(file).catch((error: unknown) => errors.push(error));
    });
    if (errors.length > 0) throw errors[0];
  }

  private async fetch(file: WeightFile): Promise<Bytes> {
    const { stallMs, ...retrying } = this.patience;
    const attempt = (): Promise<Bytes> =>
      this.meter.during(file, async (onBytes) =>
        verify(file, await fetchBytes(this.folder + file.path, stallMs, file.bytes, onBytes)),
      );
    const bytes = await pRetry(attempt, {
      ...retrying,
      onFailedAttempt: ({ retriesLeft }) => {
        if (retriesLeft > 0) this.meter.restart(file);
      },
    });
    await this.cache.set(file, bytes);
    return bytes;
  }
}
