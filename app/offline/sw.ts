/**
 * The service worker. A browser lets a new one take over once the last tab has closed, so Workbox's
 * own precaching would update unasked. This one serves the version that was last accepted.
 */

interface SiteFile {
  url: string;
  /** Null where the name has a hash in it. */
  revision: string | null;
}

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Lasting;
  activate: Lasting;
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
  message: Lasting & MessageEvent<{ type: 'is-waiting' | 'accept' }>;
}

/** TypeScript's own types for this scope can't be had beside the DOM's. */
declare const self: {
  __WB_MANIFEST: SiteFile[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name]) => void,
  ): void;
};

const { scope } = self.registration;
const CACHE = `attune-site-v1-${scope}`;
/** The cache's record of the files in the accepted version. */
const ACCEPTED = `${scope}?accepted`;
/** This version's files, as their keys in the cache. */
const OWN = self.__WB_MANIFEST.map(({ url, revision }) => `${scope}${url}?${revision ?? 'named'}`);

const addressOf = (url: string): string => url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
const isOnDemand = (key: string): boolean => key.startsWith(`${scope}assets/openai-`);

async function accepted(): Promise<string[] | undefined> {
  return (await caches.match(ACCEPTED, { cacheName: CACHE }))?.json() as
    Promise<string[]> | undefined;
}

async function kept(key: string): Promise<Response> {
  const found = await caches.match(key, { cacheName: CACHE });
  if (found) return found;
  const response = await fetch(addressOf(key), { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${addressOf(key)} gave ${response.status}.`);
  // A page can't be opened from a response that a host has redirected, as many do for `.html`.
  const copy = new Response(await response.blob(), { headers: response.headers });
  await (await caches.open(CACHE)).put(key, copy.clone());
  return copy;
}

async function serveVersion(keys: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.put(ACCEPTED, new Response(JSON.stringify(keys)));
  const wanted = new Set([ACCEPTED, ...keys, ...OWN]);
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
}

async function install(): Promise<void> {
  await Promise.all(OWN.filter((key) => !isOnDemand(key)).map(kept));
  await serveVersion((await accepted()) ?? OWN);
  await self.skipWaiting();
}

/** Refuses while the host is out of reach, since the new version's weights may not be here yet. */
async function accept(): Promise<boolean> {
  const reached = await fetch('sw.js', { cache: 'no-store' }).catch(() => undefined);
  if (reached?.ok) await serveVersion(OWN);
  return reached?.ok ?? false;
}

const isWaiting = async (): Promise<boolean> => ((await accepted()) ?? OWN).join() !== OWN.join();

async function respond(request: Request): Promise<Response> {
  const keys = (await accepted().catch(() => undefined)) ?? [];
  const key = keys.find((each) => addressOf(each) === addressOf(request.url));
  return (key && (await kept(key).catch(() => undefined))) || fetch(request);
}

self.addEventListener('install', (event) => {
  event.waitUntil(install());
});
self.addEventListener('activate', (event) => {
  event.waitUntil(self.clients.claim());
});
self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && url.startsWith(scope) && !url.endsWith('.safetensors'))
    event.respondWith(respond(event.request));
});
self.addEventListener('message', (event) => {
  const answer = event.data.type === 'accept' ? accept() : isWaiting();
  event.waitUntil(answer.then((is) => event.ports[0]?.postMessage(is)));
});

export {};
