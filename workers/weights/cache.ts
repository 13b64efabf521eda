/** Keeps verified weight files for the next visit, in the Cache API. */
import { PAPER_FOLDER } from '../../models/paper/manifest';
import { verify, type Bytes } from '../../models/weights/load';
import { MANIFEST_PATH, type WeightFile } from '../../models/weights/manifest';
import { WEIGHT_CACHE } from '../wire';

export class WeightCache {
  /** Files that the browser would not keep. They stay for this visit, to be fetched only once. */
  private readonly refused = new Map<string, Bytes>();

  private constructor(
    private readonly folder: string,
    private readonly cache: Cache | undefined,
  ) {}

  /**
   * Drops the folder's files that are no longer wanted, which makes room for those that are. The
   * paper's set, inside it, is a folder of its own.
   */
  static async open(folder: string, wanted: WeightFile[]): Promise<WeightCache> {
    try {
      const cache = await caches.open(WEIGHT_CACHE);
      const urls = new Set(
        [MANIFEST_PATH, ...wanted.map(({ path }) => path)].map((path) => folder + path),
      );
      for (const { url } of await cache.keys()) {
        const isOwn = url.startsWith(folder) && !url.startsWith(folder + PAPER_FOLDER);
        if (isOwn && !urls.has(url)) await cache.delete(url);
      }
      return new WeightCache(folder, cache);
    } catch {
      return new WeightCache(folder, undefined); // private modes may have no cache
    }
  }

  /** For a folder whose manifest the service worker does not keep. */
  static async manifestOf(folder: string): Promise<Bytes | undefined> {
    try {
      const response = await (await caches.open(WEIGHT_CACHE)).match(folder + MANIFEST_PATH);
      return response && new Uint8Array(await response.arrayBuffer());
    } catch {
      return undefined;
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

  async set(file: Pick<WeightFile, 'path'>, bytes: Bytes): Promise<void> {
    const kept = await this.cache?.put(this.folder + file.path, new Response(bytes)).then(
      () => true,
      () => false,
    );
    if (!kept) this.refused.set(file.path, bytes);
  }
}
