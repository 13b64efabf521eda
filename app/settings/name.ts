/** What the person would like to be called. It is empty until they say. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { personal } from '../storage/preferences';

export const MAX_NAME_CHARACTERS = 40;

const stored = personal('name.v1', z.string());

export const nameStore = createStore(() => ({ name: '' }));

export function setName(typed: string): void {
  const name = typed.trim();
  stored.set(name || undefined);
  nameStore.setState({ name });
}

export function followName(): void {
  const follow = (): void => {
    nameStore.setState({ name: stored.get() ?? '' });
  };
  stored.watch(follow);
  follow();
}
