/** Whether the paper's research models write this device's replies, in the listener's place. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { SITE } from '../site';
import { preference } from '../storage/preferences';

const weightSet = preference('weights.v1', z.literal('paper'));

/** A site with no remote models has no settings, so the choice could not be undone there. */
const stored = (): { isChosen: boolean } => ({
  isChosen: SITE.remoteModels && weightSet.get() === 'paper',
});

export const paperStore = createStore(stored);

export function choosePaper(isChosen: boolean): void {
  weightSet.set(isChosen ? 'paper' : undefined);
  paperStore.setState({ isChosen });
}

export function followChoiceOfPaper(): void {
  weightSet.watch(() => {
    paperStore.setState(stored());
  });
}
