/**
 * What Back restores: a scroll position, a search, the rows shown. It is kept for each entry in the
 * history, and only in memory, since browsers write `history.state` to disk.
 */
import { useCallback, useState } from 'react';

export type Place = Map<string, unknown>;

const places = new Map<string, Place>();
let current: Place = new Map();

export const currentPlace = (): Place => current;

export function enterPlace(entry: string): void {
  current = places.get(entry) ?? new Map<string, unknown>();
  places.set(entry, current);
}

/** Like `useState`, but the value is there again when the person comes Back to this screen. */
export function usePlace<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [place] = useState(currentPlace);
  const [value, setValue] = useState(place.has(name) ? (place.get(name) as Value) : initial);
  const set = useCallback(
    (next: Value) => {
      place.set(name, next);
      setValue(() => next);
    },
    [place, name],
  );
  return [value, set];
}
