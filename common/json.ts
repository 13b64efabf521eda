/** `JSON.parse` takes any depth, and what walks or stores its result then overflows the stack. */
export const MAX_DEPTH = 64;

export const isTooDeep = (value: unknown, levels = MAX_DEPTH): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((part) => isTooDeep(part, levels - 1)));
