/** Which screen is showing. It is in the address's fragment, so any static host will do. */
import { createStore } from 'zustand/vanilla';
import { SITE } from '../site';

export const SCREENS = {
  conversations: 'Conversations',
  journal: 'Journal',
  compare: 'Compare',
  settings: 'Settings',
  data: 'Your data',
  about: 'About',
  diagnostics: 'Diagnostics',
};

export type ScreenName = keyof typeof SCREENS;

export const isOffered = (name: string): boolean =>
  SITE.remoteModels || !['compare', 'settings'].includes(name);

function named(): { screen: ScreenName | undefined } {
  const name = location.hash.slice(1);
  return {
    screen: Object.hasOwn(SCREENS, name) && isOffered(name) ? (name as ScreenName) : undefined,
  };
}

/** With no screen, it is the chat. */
export const routeStore = createStore(named);

export function goToChat(): void {
  if (routeStore.getState().screen) location.hash = '';
}

export function startRouting(): void {
  const follow = (): void => {
    const { screen } = named();
    document.title = screen ? `${SCREENS[screen]} · Attune` : 'Attune';
    routeStore.setState({ screen });
  };
  addEventListener('hashchange', follow);
  follow();
}
