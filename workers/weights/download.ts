/** The browser's source of weights: downloads with progress and retries, through the cache. */
import { sum } from '../../common/arrays';
import { WeightsError } from '../../common/errors';
import { paperFiles, parsePaperManifest, type PaperManifest } from '../../models/paper/manifest';
import { verify, type Bytes, type WeightSource } from '../../models/weights/load';
import {
  allFiles,
  filesForChat,
  MANIFEST_PATH,
  parseManifest,
  type Manifest,
  type WeightFile,
} from '../../models/weights/manifest';
import type { Progress } from '../wire';
import { WeightCache } from './cache';

export interface Patience {
  /** The wait before each further attempt at a file. */
  retryMs: number[];
  /** An attempt is given up when nothing has arrived for this long. */
  stallMs: number;
}

const PATIENCE: Patience = { retryMs: [500, 1000, 2000, 4000], stallMs: 30_000 };
/** With a copy in hand, a bad connection is not worth a wait. */
const HASTE: Patience = { retryMs: [], stallMs: 3000 };
/** A speed taken over less than this says little. */
const SPEED_KNOWN_AFTER_MS = 300;

/** Fetches a file once. `onBytes` is told the size of each piece as it arrives. */
async function fetchBytes(
  url: string,
  stallMs: number,
  expectedBytes = 0,
  onBytes?: (count: number) => void,
): Promise<Bytes> {
  const name = url.slice(url.lastIndexOf('/') + 1);
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stillArriving = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      stall.abort();
    }, stallMs);
  };

  try {
    stillArriving();
    // The HTTP cache would hold a second copy, and could hand a bad one back on every retry.
    const response = await fetch(url, { cache: 'no-store', signal: stall.signal });
    if (!response.ok || !response.body) {
      throw new WeightsError(`The server answered ${response.status} for ${name}.`);
    }
    // Each piece is copied and dropped at once, so that the quick collector can take it.
    let [room, filled] = [new Uint8Array(expectedBytes), 0];
    const stream = response.body.getReader();
    for (let piece = await stream.read(); !piece.done; piece = await stream.read()) {
      stillArriving();
      if (filled + piece.value.length > room.length) {
        const larger = new Uint8Array(2 * (filled + piece.value.length));
        larger.set(room);
        room = larger;
      }
      room.set(piece.value, filled);
      filled += piece.value.length;
      onBytes?.(piece.value.length);
    }
    const bytes = room.subarray(0, filled);
    if (/^\s*<(!doctype|html|head|body)/i.test(new TextDecoder().decode(bytes.subarray(0, 99)))) {
      throw new WeightsError(
        `A web page came in place of ${name}. This network may want you to sign in, or the site may be missing the file.`,
      );
    }
    return bytes;
  } catch (error) {
    if (error instanceof WeightsError) throw error;
    const what = stall.signal.aborted ? 'stalled' : 'was cut off';
    throw new WeightsError(`The download ${what}. Check your connection.`, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}

async function withRetries<Result>(
  { retryMs }: Patience,
  attempt: () => Promise<Result>,
  onRetry?: () => void,
): Promise<Result> {
  for (const wait of retryMs) {
    try {
      return await attempt();
    } catch {
      onRetry?.();
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return attempt();
}

function fetchManifest(folder: string, patience: Patience): Promise<Bytes> {
  return withRetries(patience, () => fetchBytes(folder + MANIFEST_PATH, patience.stallMs));
}

export class Download<Listed = Manifest> implements WeightSource<Listed> {
  onProgress: ((progress: Progress) => void) | undefined;
  /** The bytes in hand of each file, by path. */
  private readonly loaded = new Map<string, number>();
  /** The size of each file that a chat needs, and of any other that has been asked for. */
  private readonly expected: Map<string, number>;
  /** All that has come over the network, for its speed. */
  private readonly fetched = { bytes: 0, ms: 0 };

  private constructor(
    private readonly folder: string,
    readonly manifest: Listed,
    needed: WeightFile[],
    readonly cache: WeightCache,
    private readonly patience: Patience,
  ) {
    this.expected = new Map(needed.map(({ path, bytes }) => [path, bytes]));
  }

  static async open(folder: string, patience = PATIENCE): Promise<Download> {
    const manifest = parseManifest(await fetchManifest(folder, patience));
    const cache = await WeightCache.open(folder, allFiles(manifest));
    return new Download(folder, manifest, filesForChat(manifest), cache, patience);
  }

  /** The manifest is kept with the files, and stands in whenever the server's can't be had. */
  static async openPaper(folder: string, patience = PATIENCE): Promise<Download<PaperManifest>> {
    const kept = await WeightCache.manifestOf(folder);
    const parsed = (bytes: Bytes): [Bytes, PaperManifest] => [bytes, parsePaperManifest(bytes)];
    const [bytes, manifest] = await fetchManifest(folder, kept ? HASTE : patience)
      .then(parsed)
      .catch((error: unknown) => {
        if (!kept) throw error;
        return parsed(kept);
      });
    const files = paperFiles(manifest);
    const cache = await WeightCache.open(folder, files);
    await cache.set({ path: MANIFEST_PATH }, bytes);
    return new Download(folder, manifest, files, cache, patience);
  }

  async read(file: WeightFile): Promise<Bytes> {
    let bytes = await this.cache.get(file);
    if (!bytes) {
      const onRetry = (): void => {
        this.report(file, 0, true);
      };
      bytes = await withRetries(this.patience, () => this.fetch(file), onRetry);
      await this.cache.set(file, bytes);
    }
    this.report(file, file.bytes);
    return bytes;
  }

  private async fetch(file: WeightFile): Promise<Bytes> {
    let arrived = 0;
    let since = performance.now();
    const bytes = await fetchBytes(
      this.folder + file.path,
      this.patience.stallMs,
      file.bytes,
      (count) => {
        const now = performance.now();
        this.fetched.bytes += count;
        this.fetched.ms += now - since;
        since = now;
        this.report(file, Math.min((arrived += count), file.bytes));
      },
    );
    return verify(file, bytes);
  }

  private report(file: WeightFile, bytes: number, retrying = false): void {
    this.loaded.set(file.path, bytes);
    const loadedBytes = sum(this.loaded.values());
    const totalBytes = sum(this.expected.set(file.path, file.bytes).values());
    const { bytes: fetched, ms } = this.fetched;
    const secondsLeft =
      ms < SPEED_KNOWN_AFTER_MS ? undefined : (((totalBytes - loadedBytes) / fetched) * ms) / 1000;
    this.onProgress?.({ loadedBytes, totalBytes, secondsLeft, retrying });
  }
}
