/** The models' life as the page sees it. The reader loads first, and then the listener. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../common/errors';
import { WorkerClient } from '../../workers/client';
import type { BackendName, Missing, Progress, Status, Update } from '../../workers/wire';
import { SITE } from '../site';
import { chooseLarge, isLargeInUse } from './large-choice';
import { isMetered, onConnectionChange } from './metered';
import { forgetKills, guardStart, unfinishedStarts } from './start-guard';

export type ModelsState =
  | { phase: 'loading'; progress?: Progress }
  /** The connection is metered, so the listener's `bytes` wait for `allowDownload`. */
  | { phase: 'asking'; bytes: number }
  | { phase: 'ready'; status: Status }
  | { phase: 'failed'; message: string }
  /** Two starts in a row were killed, so the next waits to be asked for. */
  | { phase: 'held' };

/** A download this small, such as a changed adapter, is not worth a question. */
const UNASKED_BYTES = 12e6;

export const modelsStore = createStore<ModelsState>(() => ({ phase: 'loading' }));

export const readerStore = createStore(() => ({
  /** The gate can answer, whatever becomes of the listener. */
  isReady: false,
  /** Any tuned reader has come too, which is all that a writer other than the listener needs. */
  readsFeelings: false,
}));

let isDownloadAllowed = false;

function become(state: ModelsState): void {
  modelsStore.setState(state, true);
  if (state.phase === 'ready') document.documentElement.dataset.backend = state.status.backend;
  else delete document.documentElement.dataset.backend;
}

/** The large listener gives way to the standard one. */
export function failModels(error: unknown): void {
  become({ phase: 'failed', message: messageOf(error) });
  if (!isLargeInUse()) return;
  chooseLarge('declined', messageOf(error));
  void restartModels();
}

function forgetReader(): void {
  readerStore.setState({ isReady: false, readsFeelings: false });
}

export const client = new WorkerClient((error) => {
  forgetReader();
  failModels(error);
});

/** Any command may report a new status, since the worker can fall back in the middle of one. */
export function noteStatus(update: Update): void {
  if (update.type === 'status') become({ phase: 'ready', status: update.status });
}

function noteLoading(update: Update): void {
  if (update.type === 'reader-ready') readerStore.setState({ isReady: true });
  if (update.type === 'progress') become({ phase: 'loading', progress: update.progress });
}

function forcedBackend(): BackendName | undefined {
  const name = new URLSearchParams(location.search).get('backend');
  return name === 'webgpu' || name === 'wasm' ? name : undefined;
}

async function loadReaders(): Promise<Missing> {
  if (isLargeInUse() && (await unfinishedStarts()) > 0) {
    chooseLarge('declined', 'This device may not have the memory for the large one.');
    await forgetKills();
  }
  const backend = (await unfinishedStarts()) > 0 ? 'wasm' : forcedBackend();
  const weightsUrl = new URL('weights/', document.baseURI).href;
  const missing = await guardStart(() =>
    client.call(
      { type: 'load-readers', weightsUrl, backend, isLarge: isLargeInUse(), site: SITE },
      noteLoading,
    ),
  );
  readerStore.setState({ readsFeelings: true });
  return missing;
}

async function loadListener(): Promise<void> {
  // Unguarded: a tab that is closed during minutes of download has not run out of memory.
  await client.call({ type: 'fetch-listener' }, noteLoading);
  let last: Update | undefined;
  await guardStart(() =>
    client.call({ type: 'load-listener' }, (update) => {
      noteLoading((last = update));
    }),
  );
  await forgetKills();
  if (last) noteStatus(last);
}

async function load(): Promise<void> {
  become({ phase: 'loading' });
  try {
    const { bytes, lacksListener } = await loadReaders();
    if (isLargeInUse() && lacksListener) {
      // It has been updated or evicted, so the standard one answers while it comes.
      chooseLarge('wanted');
      await restartModels();
      return;
    }
    const mustAsk = isMetered() && !isDownloadAllowed && bytes > UNASKED_BYTES;
    if (mustAsk) become({ phase: 'asking', bytes });
    else await loadListener();
  } catch (error) {
    failModels(error);
  }
}

let restarting: Promise<void> | undefined;

/** Changes the listener, once the work in hand has ended. Only a new worker frees the old one's memory. */
export function restartModels(): Promise<void> {
  return (restarting ??= client.whenIdle()).then(async () => {
    if (!restarting) return;
    restarting = undefined;
    // Erasing ends the work in hand too, and nothing may be fetched after it.
    if (modelsStore.getState().phase === 'held') return;
    client.close();
    forgetReader();
    await load();
  });
}

/** Tries again, keeping whatever has arrived. It does nothing while a load is under way. */
export async function loadModels(): Promise<void> {
  if (modelsStore.getState().phase !== 'loading') await load();
}

/** The person's yes to a download on a metered connection. It holds for this visit. */
export function allowDownload(): Promise<void> {
  isDownloadAllowed = true;
  return loadModels();
}

export async function startModels(): Promise<void> {
  addEventListener('online', () => {
    if (modelsStore.getState().phase === 'failed') void loadModels();
  });
  onConnectionChange(() => {
    if (modelsStore.getState().phase === 'asking' && !isMetered()) void loadModels();
  });
  if ((await unfinishedStarts()) >= 2) become({ phase: 'held' });
  else await load();
}
