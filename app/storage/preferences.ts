/** Small values in Web Storage. */
import type * as z from 'zod/mini';
import { getPersonal, setPersonal, watchPersonal } from './personal-values';
import {
  AREAS,
  arePreferencesSealed,
  namesIn,
  PREFIX,
  readText,
  sealPreferences,
  writeText,
  type Area,
} from './web-storage';

export { sealPreferences, type Area };

export interface Preference<Value> {
  /** Gives nothing if it is missing or damaged. */
  get(): Value | undefined;
  set(value: Value | undefined): void;
  /** Calls back when another tab changes it. */
  watch(listener: () => void): void;
}

function parsed<Value>(schema: z.ZodMiniType<Value>, json = ''): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}

const jsonOf = (value: unknown): string | undefined =>
  value === undefined ? undefined : JSON.stringify(value);

/**
 * A setting that says nothing of the person, as it can be read while Attune is locked. `name` ends
 * in its format's version, as in `country.v1`.
 */
export function preference<Value>(
  name: string,
  schema: z.ZodMiniType<Value>,
  area: Area = 'localStorage',
): Preference<Value> {
  return {
    get: () => parsed(schema, readText(area, name)),
    set(value) {
      writeText(area, name, jsonOf(value));
    },
    watch(listener) {
      addEventListener('storage', (event) => {
        if (event.key === PREFIX + name || event.key === null) listener();
      });
    },
  };
}

/**
 * A value that holds the person's words, name or key, and so is encrypted. It reads as missing until
 * storage has opened or been unlocked, and `watch` calls back at that moment too.
 */
export function personal<Value>(
  name: string,
  schema: z.ZodMiniType<Value>,
  area: Area = 'localStorage',
): Preference<Value> {
  return {
    get: () => (arePreferencesSealed() ? undefined : parsed(schema, getPersonal(area, name))),
    set(value) {
      setPersonal(area, name, jsonOf(value));
    },
    watch(listener) {
      watchPersonal(name, listener);
    },
  };
}

export function erasePreferences(): void {
  sealPreferences();
  for (const area of AREAS) for (const name of namesIn(area)) writeText(area, name, undefined);
}
