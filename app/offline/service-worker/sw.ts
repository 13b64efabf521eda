/**
 * The service worker. A browser lets a new one take over once the last tab has closed, so Workbox's
 * own precaching would update unasked. This one serves the version that was last accepted.
 */
import { FRAME_ISOLATION, isolationFor } from '../../../common/isolation';
import type { Question } from '../messages';
import { countStart, noteStarted, watchStart } from './rescue';
import { accept, addressOf, dropUnused, fileAt, isWaiting, keepOwn, scope } from './versions';

declare const self: ServiceWorkerGlobalScope;

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Offline</title>
<main style="max-width: 32rem; margin: 20vh auto; padding: 1rem; font: 1rem/1.5 system-ui">
<h1>This page needs a connection</h1>
<p>The chat itself works without one. <a href="${scope}">Go to the chat</a>.</p>
</main>`;

const isApp = (url: string): boolean => addressOf(url) === `${scope}index.html`;
const ignore = (): undefined => undefined;

/** A header that the host sends is left as it is. */
function isolated(response: Response, added: Record<string, string>): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(added))
    if (!headers.has(name)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}

async function respond(request: Request): Promise<Response> {
  const { url, destination } = request;
  const isStart = destination === 'document' && isApp(url);
  if (isStart) await countStart().catch(ignore);
  try {
    const response = (await fileAt(url).catch(ignore)) ?? (await fetch(request));
    if (destination === 'iframe') return isolated(response, FRAME_ISOLATION);
    return isStart || destination === 'worker'
      ? isolated(response, isolationFor(navigator.userAgent))
      : response;
  } catch (error) {
    if (destination !== 'document' || isStart) throw error;
    return new Response(OFFLINE_PAGE, { status: 503, headers: { 'content-type': 'text/html' } });
  }
}

async function install(): Promise<void> {
  await keepOwn();
  await dropUnused();
  await self.skipWaiting();
}

/** A working page answers a change of worker at once, unless it is hidden and so may be frozen. */
async function activate(): Promise<void> {
  for (const { id, url, visibilityState } of await self.clients.matchAll({ type: 'window' }))
    if (isApp(url) && visibilityState === 'visible') watchStart(id).catch(ignore);
  await self.clients.claim();
}

async function answer({ data, ports: [port], source }: ExtendableMessageEvent): Promise<void> {
  if (source instanceof Client) noteStarted(source.id);
  port?.postMessage(await ((data as Question).type === 'accept' ? accept() : isWaiting()));
  // The cache may have been erased under a worker that lives on, and so is never installed again.
  await keepOwn();
}

self.addEventListener('install', (event) => {
  event.waitUntil(install());
});
self.addEventListener('activate', (event) => {
  event.waitUntil(activate());
});
self.addEventListener('fetch', (event) => {
  const { method, url, destination } = event.request;
  if (method !== 'GET' || !url.startsWith(scope) || url.endsWith('.safetensors')) return;
  if (destination === 'document' && isApp(url))
    event.waitUntil(watchStart(event.resultingClientId).catch(ignore));
  event.respondWith(respond(event.request));
});
self.addEventListener('message', (event) => {
  event.waitUntil(answer(event).catch(ignore));
});
