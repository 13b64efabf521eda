/** Attune's keys in Web Storage. A browser may deny it, and nothing is then read or written. */
import { SCOPE } from '../widget/embedding';

export const PREFIX = `attune.${SCOPE}`;

/** `localStorage` lasts, and `sessionStorage` ends with the tab. */
export const AREAS = ['localStorage', 'sessionStorage'] as const;
export type Area = (typeof AREAS)[number];

let isSealed = false;

/** None is read or written for the rest of this visit. */
export function sealPreferences(): void {
  isSealed = true;
}

export const arePreferencesSealed = (): boolean => isSealed;

export function readText(area: Area, name: string): string | undefined {
  try {
    return isSealed ? undefined : (window[area].getItem(PREFIX + name) ?? undefined);
  } catch {
    return undefined;
  }
}

export function writeText(area: Area, name: string, text: string | undefined): void {
  try {
    if (text === undefined) window[area].removeItem(PREFIX + name);
    else if (!isSealed) window[area].setItem(PREFIX + name, text);
  } catch {
    // Denied, or full.
  }
}

/** Other programs' keys are left out. */
export function namesIn(area: Area): string[] {
  try {
    const own = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
