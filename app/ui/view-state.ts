/**
 * What Back restores: a scroll position, a search, the rows shown. It is kept for each entry in the
 * history, and only in memory, since browsers write `history.state` to disk.
 */
import { useCallback, useState } from 'react';

export type ViewState = Map<string, unknown>;

const states = new Map<string, ViewState>();
let current: ViewState = new Map();

export const currentViewState = (): ViewState => current;

export function enterViewState(entry: string): void {
  current = states.get(entry) ?? new Map<string, unknown>();
  states.set(entry, current);
}

/** Like `useState`, but the value is there again when the person comes Back to this screen. */
export function useViewState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [state] = useState(currentViewState);
  const [value, setValue] = useState(state.has(name) ? (state.get(name) as Value) : initial);
  const set = useCallback(
    (next: Value) => {
      state.set(name, next);
      setValue(() => next);
    },
    [state, name],
  );
  return [value, set];
}
