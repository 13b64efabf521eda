/** Reads something from storage, and again whenever it may have changed. */
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { changesStore } from '../storage/tabs';

/** `load` must keep its identity until it would give something else. The last result stays meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  const changes = useStore(changesStore);
  useEffect(() => {
    let isWanted = true;
    load().then(
      (loaded) => {
        if (isWanted) setValue(loaded);
      },
      (error: unknown) => {
        // Thrown while rendering, it reaches the nearest boundary.
        if (isWanted)
          setValue(() => {
            throw error;
          });
      },
    );
    return () => {
      isWanted = false;
    };
  }, [load, changes]);
  return value;
}
