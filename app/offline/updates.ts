/** The page's side of the service worker: it offers a new version, and takes it when accepted. */
import { createStore } from 'zustand/vanilla';
import { SITE_CACHE, type Question } from './messages';

export interface UpdateState {
  /** There while a new version is waiting. */
  accept: (() => Promise<void>) | undefined;
  isUnreachable: boolean;
}

export const updateStore = createStore<UpdateState>(() => ({
  accept: undefined,
  isUnreachable: false,
}));

const REACH_MS = 4000;

/** Private modes may have no service workers. Attune then needs the network to open. */
export async function startOffline(): Promise<void> {
  const { serviceWorker } = navigator;
  let worker = serviceWorker.controller;
  const ask = (type: Question['type']): Promise<boolean> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        resolve(data === true);
      };
      worker?.postMessage({ type } satisfies Question, [port2]);
    });
  async function accept(): Promise<void> {
    if (await ask('accept')) location.reload();
    else updateStore.setState({ isUnreachable: true });
  }
  async function offer(): Promise<void> {
    if (await ask('is-waiting')) updateStore.setState({ accept });
  }

  // At once, since the worker takes a silent page for a broken one.
  void offer();
  serviceWorker.addEventListener('controllerchange', () => {
    worker = serviceWorker.controller;
    void offer();
  });
  await serviceWorker.register('sw.js');
  const registration = await serviceWorker.ready;
  // An installed app can stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
  // A worker that was already active does not take over a page that opened without it.
  if (worker) return;
  worker = registration.active;
  await offer();
}

export async function isHostReachable(): Promise<boolean> {
  const signal = AbortSignal.timeout(REACH_MS);
  return fetch('sw.js', { method: 'HEAD', cache: 'no-store', signal }).then(
    () => true,
    () => false,
  );
}

/** Gives false if it was kept, because the app could not be opened again without it. */
export async function removeOfflineCopy(): Promise<boolean> {
  const scope = new URL('./', location.href).href;
  const registration = await navigator.serviceWorker.getRegistration();
  // Another program on this host may have a worker whose scope takes in Attune's folder.
  if (registration?.scope === scope) {
    if (!(await isHostReachable())) return false;
    await registration.unregister();
  }
  await caches.delete(SITE_CACHE + scope);
  return true;
}
