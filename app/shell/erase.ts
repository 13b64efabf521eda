/** "Erase everything": all that Attune has put in this browser, in every tab. */
import { createStore } from 'zustand/vanilla';
import { client, modelsStore } from '../chat/models';
import { SITE_CACHE } from '../offline/messages';
import { removeOfflineCopy } from '../offline/updates';
import { closeDatabase, lockStore } from '../storage/connection';
import { exclusively } from '../storage/opening';
import { erasePreferences } from '../storage/preferences';
import { scrub } from '../storage/scrub';
import { tellOtherTabs } from '../storage/tabs';

/** `erased-offline` has kept the app's own files, without which it could not be opened again. */
export type ErasePhase = 'in-use' | 'erasing' | 'erased' | 'erased-offline' | 'failed';

export const eraseStore = createStore<{ phase: ErasePhase }>(() => ({ phase: 'in-use' }));

/** Storage that is absent or denied holds nothing. */
async function unlessDenied(step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
  } catch (error) {
    const isDenied = error instanceof DOMException ? error.name === 'SecurityError' : true;
    if (!isDenied) throw error;
  }
}

/** Widgets on this site have databases of their own. */
function removeDatabases(): Promise<void> {
  return exclusively(async () => {
    const names = (await indexedDB.databases()).map(({ name = '' }) => name);
    await scrub(names.filter((name) => name.startsWith('attune-')));
  });
}

async function removeWeights(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith('attune-') && !name.startsWith(SITE_CACHE)) await caches.delete(name);
}

/** Each tab does this, so that none writes anything back. */
export async function eraseHere(): Promise<void> {
  eraseStore.setState({ phase: 'erasing' });
  client.close();
  // Models that had failed would otherwise be fetched again on coming back online.
  modelsStore.setState({ phase: 'held' }, true);
  erasePreferences();
  const closing = closeDatabase();
  lockStore.setState({ status: 'none' });
  await closing;
  let done: ErasePhase = 'erased';
  const removeApp = async (): Promise<void> => {
    if (!(await removeOfflineCopy())) done = 'erased-offline';
  };
  const steps = [removeDatabases, removeWeights, removeApp];
  const results = await Promise.allSettled(steps.map(unlessDenied));
  eraseStore.setState({
    phase: results.every(({ status }) => status === 'fulfilled') ? done : 'failed',
  });
}

export function eraseEverything(): Promise<void> {
  tellOtherTabs({ type: 'erased' });
  return eraseHere();
}
