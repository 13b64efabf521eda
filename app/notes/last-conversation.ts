/** The conversation that the person was last in, for the greeting. */
import { useCallback } from 'react';
import { useStore } from 'zustand';
import { WINDOW_TURNS } from '../chat/conversation';
import { findRecent, recentStore } from '../conversations/recent-list';
import { loadTitle } from '../storage/library';
import type { Turn } from '../storage/records';
import { loadLatest } from '../storage/transcripts';
import { useLoaded } from '../ui/use-loaded';

export interface LastConversation {
  id: string;
  title: string;
  /** Whether it met the crisis protocol. Whoever holds the device is then shown none of its words. */
  isDiscreet: boolean;
}

export const hasMetProtocol = (turns: Turn[]): boolean =>
  turns.some(({ reply }) => reply?.source === 'safety');

/** Undefined while it is being read, and null if there is none. */
export function useLastConversation(): LastConversation | null | undefined {
  const { list } = useStore(recentStore);
  const load = useCallback(async () => {
    if (!list) return findRecent().then(() => undefined);
    const [last] = list;
    if (!last) return null;
    const [{ turns }, title] = await Promise.all([
      loadLatest(last.id, WINDOW_TURNS),
      loadTitle(last),
    ]);
    return turns.length === 0 ? null : { id: last.id, title, isDiscreet: hasMetProtocol(turns) };
  }, [list]);
  return useLoaded(load);
}
