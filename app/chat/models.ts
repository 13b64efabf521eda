/** The models' life as the page sees it: loading, ready, failed, or held back. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../common/errors';
import { WorkerClient } from '../../workers/client';
import type { BackendName, Progress, Status, Update } from '../../workers/wire';
import { SITE } from '../site';
import { guardStart, unfinishedStarts } from './start-guard';

export type ModelsState =
  | { phase: 'loading'; progress?: Progress }
  | { phase: 'ready'; status: Status }
  | { phase: 'failed'; message: string }
  /** Two starts in a row were killed, so the next waits to be asked for. */
  | { phase: 'held' };

export const modelsStore = createStore<ModelsState>(() => ({ phase: 'loading' }));

/** The reader comes first, and can notice risk while the listener is loading or has failed to. */
export const readerStore = createStore(() => ({ isReady: false }));

function become(state: ModelsState): void {
  modelsStore.setState(state, true);
  if (state.phase === 'ready') document.documentElement.dataset.backend = state.status.backend;
  else delete document.documentElement.dataset.backend;
}

function fail(error: unknown): void {
  become({ phase: 'failed', message: messageOf(error) });
}

export const client = new WorkerClient((error) => {
  readerStore.setState({ isReady: false });
  fail(error);
});

/** Any command may report a new status, since the worker can fall back in the middle of one. */
export function noteStatus(update: Update): void {
  if (update.type === 'status') become({ phase: 'ready', status: update.status });
}

function forcedBackend(): BackendName | undefined {
  const name = new URLSearchParams(location.search).get('backend');
  return name === 'webgpu' || name === 'wasm' ? name : undefined;
}

export async function loadModels(): Promise<void> {
  become({ phase: 'loading' });
  const backend = (await unfinishedStarts()) > 0 ? 'wasm' : forcedBackend();
  const weightsUrl = new URL('weights/', document.baseURI).href;
  let last: Update | undefined;
  try {
    await guardStart(() =>
      client.call({ type: 'load', weightsUrl, backend, site: SITE }, (update) => {
        last = update;
        if (update.type === 'reader-ready') readerStore.setState({ isReady: true });
        if (update.type === 'progress') become({ phase: 'loading', progress: update.progress });
      }),
    );
    if (last) noteStatus(last);
  } catch (error) {
    fail(error);
  }
}

export async function startModels(): Promise<void> {
  addEventListener('online', () => {
    if (modelsStore.getState().phase === 'failed') void loadModels();
  });
  if ((await unfinishedStarts()) >= 2) become({ phase: 'held' });
  else await loadModels();
}
