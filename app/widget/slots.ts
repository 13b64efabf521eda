/** Which stored conversation is a widget's own. */
import * as z from 'zod/mini';

/** Goes into the name of all that is stored. */
export const scopeOf = (...names: string[]): string => `@${JSON.stringify(names)}`;

const heirsSchema = z.record(z.string(), z.string());

/**
 * Version 0.1.0 numbered bubbles and inline widgets together. A conversation that it stored goes to
 * the first widget that opens at that number, and stays with it.
 */
export function inheritedSlot(host: string, slot: string, oldSlot: string | null): string {
  const key = `attune.${scopeOf(host)}heirs.v1`;
  try {
    const heirs = heirsSchema.parse(JSON.parse(localStorage.getItem(key) ?? '{}'));
    const isUsed = (name: string): boolean =>
      `attune.${scopeOf(host, name)}open.v1` in localStorage;
    const isFree = oldSlot !== null && !Object.values(heirs).includes(oldSlot);
    if (heirs[slot] || !isFree || !isUsed(oldSlot) || isUsed(slot)) return heirs[slot] ?? slot;
    localStorage.setItem(key, JSON.stringify({ ...heirs, [slot]: oldSlot }));
    return oldSlot;
  } catch {
    return slot; // Storage is denied, so nothing was kept.
  }
}
