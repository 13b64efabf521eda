/** The theme and the size of the text. They say nothing of the person, so they hold while locked. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { preference } from '../storage/preferences';

const schema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  text: z.enum(['normal', 'large', 'largest']),
});

export type Appearance = z.infer<typeof schema>;

const USUAL: Appearance = { theme: 'system', text: 'normal' };
const stored = preference('appearance.v1', schema);

export const appearanceStore = createStore(() => USUAL);

function apply(appearance: Appearance): void {
  appearanceStore.setState(appearance);
  Object.assign(document.documentElement.dataset, appearance);
  // The browser's own bars take the colour of whichever of these tags applies.
  for (const tag of document.querySelectorAll<HTMLMetaElement>('meta[data-scheme]')) {
    const { scheme = '' } = tag.dataset;
    if (appearance.theme === 'system') tag.media = `(prefers-color-scheme: ${scheme})`;
    else tag.media = appearance.theme === scheme ? 'all' : 'not all';
  }
}

export function setAppearance(change: Partial<Appearance>): void {
  apply({ ...appearanceStore.getState(), ...change });
  stored.set(appearanceStore.getState());
}

export function startAppearance(): void {
  const follow = (): void => {
    apply(stored.get() ?? USUAL);
  };
  stored.watch(follow);
  follow();
}
