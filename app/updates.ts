/** The service worker, which keeps the app for offline use. A new version waits to be accepted. */
import { createStore } from 'zustand/vanilla';

/** `accept` is there while a new version is waiting. */
export const updateStore = createStore<{ accept: (() => void) | undefined }>(() => ({
  accept: undefined,
}));

function reload(): void {
  location.reload();
}

export async function startOffline(): Promise<void> {
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox('sw.js');
  let isControlled = navigator.serviceWorker.controller !== null;
  let isAccepted = false;
  workbox.addEventListener('waiting', () => {
    const accept = (): void => {
      isAccepted = true;
      workbox.messageSkipWaiting();
    };
    updateStore.setState({ accept });
  });
  workbox.addEventListener('controlling', () => {
    if (isAccepted) reload();
    // It was accepted in another tab, and this one may be in the middle of something.
    else if (isControlled) updateStore.setState({ accept: reload });
    isControlled = true;
  });
  await workbox.register();
  // An installed app can stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) workbox.update().catch(() => undefined);
  });
}
