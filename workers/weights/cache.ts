/** Keeps a weight folder's files for the next visit, in the Cache API, each under its hash. */
import { verify, type Bytes } from '../../models/weights/load';
import { MANIFEST_PATH, type WeightFile } from '../../models/weights/manifest';
import { WEIGHT_CACHE } from '../wire';

const BY_HASH = '?sha256=';
/** How release 0.1.0 named a file in the cache: by its path in the folder. */
const BY_PATH = /^[\w-]+\/(?!manifest\.json$)[\w-]+\.\w+$/;

const bytesOf = async (response: Response): Promise<Bytes> =>
  new Uint8Array(await response.arrayBuffer());

/** No method fails: a browser may deny the cache or have no room, and files then last one visit. */
export class WeightCache {
  /** Files that the browser would not keep, by key. They stay so as to be fetched only once. */
  private readonly refused = new Map<string, Bytes>();

  private constructor(
    private readonly folder: string,
    private readonly cache: Cache | undefined,
  ) {}

  static async open(folder: string): Promise<WeightCache> {
    try {
      return new WeightCache(folder, await caches.open(WEIGHT_CACHE));
    } catch {
      return new WeightCache(folder, undefined);
    }
  }

  get keptAll(): boolean {
    return this.refused.size === 0;
  }

  /** Drops the folder's other files, to make room. A folder inside it is left alone. */
  async keepOnly(files: WeightFile[]): Promise<void> {
    const { cache, folder } = this;
    if (!cache) return;
    const wanted = new Set(files.map((file) => this.keyOf(file)));
    try {
      for (const { url } of await cache.keys()) {
        const name = url.startsWith(folder) ? url.slice(folder.length) : '';
        if (wanted.has(url) || !(name.startsWith(BY_HASH) || BY_PATH.test(name))) continue;
        const listed = files.find(({ path }) => path === name);
        const response = listed && (await cache.match(url));
        if (response) await cache.put(this.keyOf(listed), response);
        await cache.delete(url);
      }
    } catch {
      // What is left is dropped on the next visit.
    }
  }

  /** Whether there is a copy, without reading it. */
  async has(file: WeightFile): Promise<boolean> {
    const key = this.keyOf(file);
    return (
      this.refused.has(key) || ((await this.cache?.keys(key).catch(() => []))?.length ?? 0) > 0
    );
  }

  /** A file that has been damaged since it was kept counts as missing. */
  async get(file: WeightFile): Promise<Bytes | undefined> {
    const key = this.keyOf(file);
    const bytes = this.refused.get(key) ?? (await this.read(key));
    return bytes && verify(file, bytes).catch(() => undefined);
  }

  set(file: WeightFile, bytes: Bytes): Promise<void> {
    return this.write(this.keyOf(file), bytes);
  }

  getManifest(): Promise<Bytes | undefined> {
    return this.read(this.folder + MANIFEST_PATH);
  }

  setManifest(bytes: Bytes): Promise<void> {
    return this.write(this.folder + MANIFEST_PATH, bytes);
  }

  private keyOf({ sha256 }: WeightFile): string {
    return this.folder + BY_HASH + sha256;
  }

  private async read(key: string): Promise<Bytes | undefined> {
    return this.cache
      ?.match(key)
      .then((response) => response && bytesOf(response))
      .catch(() => undefined);
  }

  private async write(key: string, bytes: Bytes): Promise<void> {
    const isKept = await this.cache?.put(key, new Response(bytes)).then(
      () => true,
      () => false,
    );
    if (!isKept) this.refused.set(key, bytes);
  }
}
