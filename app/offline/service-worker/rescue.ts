/**
 * The page is what offers an update, so a version that can't start would be served for ever. Where a
 * newer one is waiting, and a page gives no sign of life, the newer one is taken unasked.
 */
import { accept, isWaiting } from './versions';

declare const self: ServiceWorkerGlobalScope;

/** From the cache, a page starts in well under a second. */
const PATIENCE_MS = 10_000;
/** Someone who meets a blank page may reload it sooner than that, again and again. */
const MOST_SILENT_STARTS = 3;

/** What ends the wait for each page that has yet to speak, by its client's id. */
const watched = new Map<string, () => void>();
/** A page may speak before it is watched. */
const started = new Set<string>();
let silentStarts = 0;

export function noteStarted(client: string): void {
  silentStarts = 0;
  started.add(client);
  watched.get(client)?.();
}

export async function watchStart(client: string): Promise<void> {
  if (started.has(client)) return;
  const hasStarted = new Promise<boolean>((resolve) => {
    watched.set(client, () => {
      resolve(true);
    });
    setTimeout(resolve, PATIENCE_MS, false);
  });
  try {
    if (!(await isWaiting()) || (await hasStarted)) return;
    const page = await self.clients.get(client);
    // Not awaited, since a worker that is waiting on a navigation can hold it up.
    if (page instanceof WindowClient && (await accept()))
      page.navigate(page.url.replace(/#.*/, '')).catch(() => undefined);
  } finally {
    watched.delete(client);
  }
}

/** Call it before a page is served. */
export async function countStart(): Promise<void> {
  if (silentStarts++ >= MOST_SILENT_STARTS && (await isWaiting())) await accept();
}
