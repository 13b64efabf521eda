/** Deletions that can still be undone. They outlast the screen on which they were made. */
import { createStore } from 'zustand/vanilla';

export interface Undoable {
  /** Such as "Conversation deleted." It names nothing private, since it shows on other screens. */
  text: string;
  undo: () => Promise<unknown>;
  /** A screen that has an Undo of its own for this, and so needs no bar. */
  shownOn?: string;
}

export const undoStore = createStore<{ offers: Undoable[] }>(() => ({ offers: [] }));

/** Puts "Undo" in the bar at the top of every screen, for a while. */
export function offerUndo(offer: Undoable): void {
  undoStore.setState(({ offers }) => ({ offers: [...offers, offer] }));
}

export function withdrawUndo(...ended: Undoable[]): void {
  undoStore.setState(({ offers }) => ({
    offers: offers.filter((offer) => !ended.includes(offer)),
  }));
}
