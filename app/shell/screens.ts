/** The route table. A screen's address is `#` and its name, and its code is fetched when it opens. */
import { lazy, type ComponentType } from 'react';
import { SITE } from '../site';
import { BRAND_NAME } from '../ui/Brand';
import type { IconName } from '../ui/Icon';

export interface ScreenEntry {
  title: string;
  Body: ComponentType;
  /** With an icon, it is a tab on a phone and is in the sidebar on a desktop. */
  tab?: IconName;
  /** The screen that it is opened from, whose tab it is under. */
  parent?: string;
  isWide?: boolean;
  isOffered?: boolean;
}

function screen(
  title: string,
  load: () => Promise<{ default: ComponentType }>,
  options: Omit<ScreenEntry, 'title' | 'Body'>,
): ScreenEntry {
  return { title, Body: lazy(load), ...options };
}

// prettier-ignore
const ALL: Record<string, ScreenEntry> = {
  conversations: screen('Conversations', () => import('../conversations/Conversations'), { tab: 'conversations' }),
  journal: screen('Journal', () => import('../journal/Journal'), { tab: 'journal' }),
  summary: screen('A summary to print', () => import('../journal/summary/Summary'), { parent: 'journal' }),
  daylio: screen('Import from Daylio', () => import('../journal/daylio/Daylio'), { parent: 'journal' }),
  settings: screen('Settings', () => import('../settings/Settings'), { tab: 'settings' }),
  notes: screen(`What ${BRAND_NAME} knows`, () => import('../notes/Notes'), { parent: 'settings' }),
  remote: screen('Remote model', () => import('../settings/RemoteScreen'), { parent: 'settings', isOffered: SITE.remoteModels }),
  data: screen('Your data', () => import('../settings/Data'), { parent: 'settings' }),
  about: screen('About', () => import('../settings/About'), { parent: 'settings' }),
  research: screen('Research', () => import('../research/Research'), { parent: 'settings' }),
  compare: screen('Compare', () => import('../research/Compare'), { parent: 'research', isWide: true, isOffered: SITE.remoteModels }),
  diagnostics: screen('Diagnostics', () => import('../research/Diagnostics'), { parent: 'research' }),
};

export const SCREENS = new Map(Object.entries(ALL).filter(([, { isOffered = true }]) => isOffered));

/** The name of the tab that a screen is under. */
export function tabOf(name: string): string {
  const parent = SCREENS.get(name)?.parent;
  return parent ? tabOf(parent) : name;
}
