/** The page's side of the service worker: it offers a new version, and takes it when accepted. */
import { createStore } from 'zustand/vanilla';

export interface UpdateState {
  /** There while a new version is waiting. */
  accept: (() => Promise<void>) | undefined;
  isUnreachable: boolean;
}

export const updateStore = createStore<UpdateState>(() => ({
  accept: undefined,
  isUnreachable: false,
}));

export async function startOffline(): Promise<void> {
  const { messageSW } = await import('workbox-window');
  await navigator.serviceWorker.register('sw.js');
  const registration = await navigator.serviceWorker.ready;
  const ask = async (type: 'is-waiting' | 'accept'): Promise<boolean> => {
    const { active } = registration;
    return active !== null && (await messageSW(active, { type })) === true;
  };
  async function accept(): Promise<void> {
    if (await ask('accept')) location.reload();
    else updateStore.setState({ isUnreachable: true });
  }
  async function offer(): Promise<void> {
    if (await ask('is-waiting')) updateStore.setState({ accept });
  }

  navigator.serviceWorker.addEventListener('controllerchange', () => void offer());
  // An installed app can stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
  await offer();
}
