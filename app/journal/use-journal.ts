/** What the journal's views go by: today's date, and a period's days. */
import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { useLoaded } from '../ui/use-loaded';
import { today, type Period } from './dates';
import { screenUnread } from './editing';
import type { Day } from './entries';
import { loadJournal, type Loaded } from './load';

function watchClock(listener: () => void): () => void {
  const timer = setInterval(listener, 10_000);
  document.addEventListener('visibilitychange', listener);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', listener);
  };
}

/** The page may stay open past midnight. */
export const useToday = (): string => useSyncExternalStore(watchClock, today);

/** Until a new period has loaded, it gives the one before. */
export function useJournal({ first, last }: Period): Loaded | undefined {
  return useLoaded(useCallback(() => loadJournal({ first, last }), [first, last]));
}

/** Has the gate read these days' notes, so that they can be quoted. */
export function useScreening(days: Day[] | undefined): void {
  useEffect(() => {
    screenUnread(
      days?.flatMap(({ entries }) => entries).flatMap(({ checkIn }) => checkIn ?? []) ?? [],
    );
  }, [days]);
}
