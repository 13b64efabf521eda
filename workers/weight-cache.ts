/** Keeps verified weight files for the next visit, in the Cache API. */
import { verify, type Bytes } from '../models/weights/load';
import type { WeightFile } from '../models/weights/manifest';
import { WEIGHT_CACHE } from './protocol';

export class WeightCache {
  /** Files that the browser would not keep. They stay for this visit, to be fetched only once. */
  private readonly refused = new Map<string, Bytes>();

  private constructor(
    private readonly folder: string,
    private readonly cache: Cache | undefined,
  ) {}

  /** Drops the folder's files that are no longer wanted, which makes room for those that are. */
  static async open(folder: string, wanted: WeightFile[]): Promise<WeightCache> {
    try {
      const cache = await caches.open(WEIGHT_CACHE);
      const urls = new Set(wanted.map(({ path }) => folder + path));
      for (const { url } of await cache.keys()) {
        if (url.startsWith(folder) && !urls.has(url)) await cache.delete(url);
      }
      return new WeightCache(folder, cache);
    } catch {
      return new WeightCache(folder, undefined); // private modes may have no cache
    }
  }

  get keptAll(): boolean {
    return this.refused.size === 0;
  }

  /** A file that has been damaged since it was kept counts as missing. */
  async get(file: WeightFile): Promise<Bytes | undefined> {
    try {
      const response = await this.cache?.match(this.folder + file.path);
      if (response) return await verify(file, new Uint8Array(await response.arrayBuffer()));
    } catch {
      // It is downloaded again, and replaced.
    }
    return this.refused.get(file.path);
  }

  async set(file: WeightFile, bytes: Bytes): Promise<void> {
    const kept = await this.cache?.put(this.folder + file.path, new Response(bytes)).then(
      () => true,
      () => false,
    );
    if (!kept) this.refused.set(file.path, bytes);
  }
}
