/** Small values in Web Storage. A browser may deny it, and a value then lasts for this visit. */
import type * as z from 'zod/mini';
import { SCOPE } from '../widget/embedding';

const PREFIX = `attune.${SCOPE}`;

/** `localStorage` lasts, and `sessionStorage` ends with the tab. */
export type Area = 'localStorage' | 'sessionStorage';

export interface Preference<Value> {
  /** Gives nothing if it is missing or damaged. */
  get(): Value | undefined;
  set(value: Value | undefined): void;
  /** Calls back when another tab changes it. */
  watch(listener: () => void): void;
}

let isSealed = false;

/** `name` ends in its format's version, as in `draft.v1`. */
export function preference<Value>(
  name: string,
  schema: z.ZodMiniType<Value>,
  area: Area = 'localStorage',
): Preference<Value> {
  const key = PREFIX + name;
  return {
    get() {
      if (isSealed) return undefined;
      try {
        return schema.safeParse(JSON.parse(window[area].getItem(key) ?? '')).data;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        if (value === undefined) window[area].removeItem(key);
        else if (!isSealed) window[area].setItem(key, JSON.stringify(value));
      } catch {
        // Denied, or full.
      }
    },
    watch(listener) {
      addEventListener('storage', (event) => {
        if (event.key === key || event.key === null) listener();
      });
    },
  };
}

/** None is read or written for the rest of this visit. */
export function sealPreferences(): void {
  isSealed = true;
}

/** Other programs' keys are left alone. */
export function erasePreferences(): void {
  sealPreferences();
  for (const area of ['localStorage', 'sessionStorage'] as const) {
    try {
      const own = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX));
      for (const key of own) window[area].removeItem(key);
    } catch {
      // Denied, so nothing was kept.
    }
  }
}

/** For a value that holds a person's words, name or key. */
export const personal = preference;
