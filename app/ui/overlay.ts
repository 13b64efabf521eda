/** A dialog that shows on whichever screen is open, since the one that caused it may have been left. */
import type { ReactNode } from 'react';
import { createStore } from 'zustand/vanilla';

export const overlayStore = createStore<{ dialog: ReactNode }>(() => ({ dialog: null }));
