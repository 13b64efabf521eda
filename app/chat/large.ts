/** Offers the large listener, downloads it beside the standard one, and changes over. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../common/errors';
import type { LargeOffer, Progress, Status } from '../../workers/wire';
import { chooseLarge, isLargeInUse, largeChoiceStore } from './large-choice';
import { isMetered } from './metered';
import { client, modelsStore, restartModels } from './models';

interface LargeState {
  /** Absent where the site doesn't have it. */
  offer?: LargeOffer | undefined;
  /** Why this device can't run it. */
  hindrance?: string | undefined;
  download?: { progress?: Progress; stop: AbortController } | undefined;
}

const LEAST_GIGABYTES = 8;

export const largeStore = createStore<LargeState>(() => ({}));

async function hindranceTo(offer: LargeOffer, status: Status): Promise<string | undefined> {
  // Only Chromium tells. Elsewhere a touch screen is taken for a phone's.
  const { deviceMemory = matchMedia('(pointer: coarse)').matches ? 0 : LEAST_GIGABYTES } =
    navigator as { deviceMemory?: number };
  if (deviceMemory < LEAST_GIGABYTES) return 'This device may not have the memory for it';
  if (status.backend === 'wasm' && status.threads === 1) return 'It would be too slow here';
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  return quota - usage < offer.missingBytes ? 'This browser has no room for it' : undefined;
}

async function lookForIt(): Promise<void> {
  const models = modelsStore.getState();
  if (models.phase !== 'ready') return;
  const offer = await client.call({ type: 'find-large' });
  largeStore.setState({ offer, hindrance: offer && (await hindranceTo(offer, models.status)) });
}

/** With no answer from the worker, the offer stays as it was. */
const refresh = (): Promise<void> => lookForIt().catch(() => undefined);

export async function getLarge(): Promise<void> {
  if (largeStore.getState().download) return;
  const stop = new AbortController();
  chooseLarge('wanted');
  largeStore.setState({ download: { stop } });
  try {
    await client.call(
      { type: 'fetch-large' },
      (update) => {
        if (update.type === 'progress')
          largeStore.setState({ download: { stop, progress: update.progress } });
      },
      stop.signal,
    );
    if (!stop.signal.aborted) chooseLarge('in-use');
  } catch (error) {
    if (!stop.signal.aborted) chooseLarge('wanted', messageOf(error));
  }
  largeStore.setState({ download: undefined });
  await (isLargeInUse() ? restartModels() : refresh());
}

/** Goes back to the standard listener, and frees the room that the large one took. */
export async function removeLarge(): Promise<void> {
  const wasInUse = isLargeInUse();
  chooseLarge('declined');
  largeStore.getState().download?.stop.abort();
  await (wasInUse ? restartModels() : client.whenIdle());
  await client.call({ type: 'remove-large' }).catch(() => undefined);
  await refresh();
}

async function whenReady(): Promise<void> {
  await refresh();
  const { offer, hindrance } = largeStore.getState();
  const isWanted = largeChoiceStore.getState().choice === 'wanted';
  if (offer && !hindrance && isWanted && !isMetered()) await getLarge();
}

export function startOfferingLarge(): void {
  modelsStore.subscribe((now, before) => {
    if (now.phase === 'ready' && before.phase !== 'ready') void whenReady();
  });
  void whenReady();
}
