/** "Erase everything": all that Attune has put in this browser, in every tab. */
import { deleteDB } from 'idb';
import { createStore } from 'zustand/vanilla';
import { client } from './chat/models';
import { closeDatabase, DATABASE, dropMemory } from './storage/database';
import { erasePreferences } from './storage/preferences';
import { tellOtherTabs } from './storage/tabs';

export const eraseStore = createStore<{ phase: 'in-use' | 'erasing' | 'erased' | 'failed' }>(
  () => ({
    phase: 'in-use',
  }),
);

/** Storage that is absent or denied holds nothing. */
async function unlessDenied(step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
  } catch (error) {
    const isDenied = error instanceof DOMException ? error.name === 'SecurityError' : true;
    if (!isDenied) throw error;
  }
}

async function removeOfflineCopy(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  // Another program on this host may have a worker whose scope takes in Attune's folder.
  if (registration?.scope === new URL('./', location.href).href) await registration.unregister();
}

async function removeCaches(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith('attune-')) await caches.delete(name);
}

/** Each tab does this, so that none writes anything back. */
export async function eraseHere(): Promise<void> {
  eraseStore.setState({ phase: 'erasing' });
  client.close();
  erasePreferences();
  await closeDatabase();
  const steps = [() => deleteDB(DATABASE), dropMemory, removeOfflineCopy, removeCaches];
  const results = await Promise.allSettled(steps.map(unlessDenied));
  eraseStore.setState({
    phase: results.every(({ status }) => status === 'fulfilled') ? 'erased' : 'failed',
  });
}

export function eraseEverything(): Promise<void> {
  tellOtherTabs({ type: 'erased' });
  return eraseHere();
}
