/** The site's files in the cache: those of the version that was accepted, and this worker's own. */
import { sha256 } from '../../../common/sha256';
import { SITE_CACHE } from '../messages';

declare const self: ServiceWorkerGlobalScope & {
  __WB_MANIFEST: { url: string; revision: string | null }[];
};

export const { scope } = self.registration;
const CACHE = SITE_CACHE + scope;
/** The cache's record of the files in the accepted version. */
const ACCEPTED = `${scope}?accepted`;

/** A file's key in the cache is its address, `?` and its SHA-256. Version 0.1.0's keys had none. */
const hashIn = (key: string): string | undefined => /\?([\da-f]{64})$/.exec(key)?.[1];

/** `attune export-site` blanks the hash of a file that it leaves out. */
const OWN = self.__WB_MANIFEST
  .map(({ url, revision }) => `${scope}${url}?${revision ?? ''}`)
  .filter(hashIn);

export const addressOf = (url: string): string =>
  url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');

async function accepted(): Promise<string[] | undefined> {
  const record = await caches.match(ACCEPTED, { cacheName: CACHE });
  return record?.json() as Promise<string[]> | undefined;
}

/** A host may answer 200 with an error page, or with another version's file. Neither is kept. */
async function fetchAndKeep(key: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(addressOf(key), { cache });
  const body = await response.arrayBuffer();
  if ((await sha256(body)) !== hashIn(key))
    throw new Error(`${addressOf(key)} is not the file that this version was built with.`);
  // A page can't be opened from a response that a host has redirected, as many do for `.html`.
  const copy = new Response(body, { headers: response.headers });
  await (await caches.open(CACHE)).put(key, copy.clone());
  return copy;
}

async function kept(key: string): Promise<Response> {
  const found = await caches.match(key, { cacheName: CACHE });
  // A file with no hash was kept unchecked, and may be an error page.
  const isPage = found?.headers.get('content-type')?.includes('text/html');
  if (found && (hashIn(key) || !isPage || addressOf(key).endsWith('.html'))) return found;
  // The second try goes past the browser's own cache, which may have the bad answer too.
  return fetchAndKeep(key, 'no-cache').catch(() => fetchAndKeep(key, 'reload'));
}

async function serveVersion(keys: string[]): Promise<void> {
  await (await caches.open(CACHE)).put(ACCEPTED, new Response(JSON.stringify(keys)));
}

/** Fetches whatever this version lacks, and serves it if no other has been accepted. */
export async function keepOwn(): Promise<void> {
  await Promise.all(OWN.map(kept));
  if (!(await accepted())) await serveVersion(OWN);
}

export async function dropUnused(): Promise<void> {
  const cache = await caches.open(CACHE);
  const wanted = new Set([ACCEPTED, ...((await accepted()) ?? []), ...OWN]);
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
}

export const isWaiting = async (): Promise<boolean> =>
  ((await accepted()) ?? OWN).join() !== OWN.join();

/** Refuses while the host is out of reach, since the new version's weights may not be here yet. */
export async function accept(): Promise<boolean> {
  try {
    if (!(await fetch('sw.js', { cache: 'no-store' })).ok) return false;
    await keepOwn();
    await serveVersion(OWN);
    return true;
  } catch {
    return false;
  }
}

/** The accepted version's file at `url`, if it has one. */
export async function fileAt(url: string): Promise<Response | undefined> {
  const address = addressOf(url);
  const key = (await accepted())?.find((each) => addressOf(each) === address);
  if (key) return kept(key);
  // A tab that was open when another accepted an update still needs its own version's chunks.
  if (!address.startsWith(`${scope}assets/`)) return undefined;
  return caches.match(address, { cacheName: CACHE, ignoreSearch: true });
}
