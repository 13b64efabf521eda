/** Which turns are drawn: a page at the end or around one message, and more as they are asked for. */
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { Turn } from '../../storage/records';
import { useViewState } from '../../ui/view-state';
import { conversationStore, refresh } from '../conversation';
import { coverStore, uncover } from '../cover';

const PAGE_TURNS = 40;

/** The turns sent from one time, and before another. */
interface Range {
  from: number;
  until: number;
}

export interface ShownTurns {
  shown: Turn[];
  /** Whether all that would be shown is hidden, since it was left in the crisis protocol. */
  isCovered: boolean;
  /** `around` runs the change that draws them. Each of these is absent if there are no more. */
  showEarlier: ((around: (change: () => void) => void) => Promise<void>) | undefined;
  showLater: (() => void) | undefined;
}

/** From index `start` up to index `end`, either of which may be out of bounds. */
const rangeOf = (turns: Turn[], start: number, end = Infinity): Range => ({
  from: turns[start]?.sentAt ?? 0,
  until: turns[end]?.sentAt ?? Infinity,
});

const countBefore = (turns: Turn[], at: number): number =>
  turns.filter(({ sentAt }) => sentAt < at).length;

export function useShownTurns(openAt: number | undefined): ShownTurns {
  const { id, turns, hasEarlier } = useStore(conversationStore);
  const { until: coveredUntil } = useStore(coverStore);
  const [chosen, choose] = useViewState<Range | undefined>(`range:${id ?? ''}`, undefined);
  const [opened] = useState(turns);

  const lastPage = (of: Turn[]): Range => rangeOf(of, of.length - PAGE_TURNS);
  const index = countBefore(turns, openAt ?? 0);
  let range =
    chosen ??
    (openAt ? rangeOf(turns, index - PAGE_TURNS / 4, index + PAGE_TURNS) : lastPage(opened));
  // A message that is sent from far back in the conversation has to be seen.
  if (range.until < Infinity && turns.at(-1)?.id !== opened.at(-1)?.id) range = lastPage(turns);

  // Only the latest turns are read on opening. Each pass doubles them, until the first wanted is in.
  const isShort = hasEarlier && (turns[0]?.sentAt ?? 0) > (chosen?.from ?? openAt ?? Infinity);
  useEffect(() => {
    if (isShort) void refresh(turns.length);
  }, [isShort, turns.length]);

  const inRange = isShort
    ? []
    : turns.filter(({ sentAt }) => sentAt >= range.from && sentAt < range.until);
  const shown = inRange.filter(({ sentAt }) => sentAt > coveredUntil);

  async function showEarlier(around: (change: () => void) => void): Promise<void> {
    const first = shown[0]?.sentAt ?? range.until;
    if (hasEarlier && countBefore(turns, first) < PAGE_TURNS) await refresh(PAGE_TURNS);
    const loaded = conversationStore.getState().turns;
    const { from } = rangeOf(loaded, countBefore(loaded, first) - PAGE_TURNS);
    around(() => {
      choose({ from, until: range.until });
      uncover();
    });
  }
  function showLater(): void {
    const { until } = rangeOf(turns, 0, countBefore(turns, range.until) + PAGE_TURNS);
    choose({ from: range.from, until });
  }

  const isCovered = shown.length === 0 && inRange.length > 0;
  return {
    shown,
    isCovered,
    showEarlier: !isShort && (hasEarlier || shown[0] !== turns[0]) ? showEarlier : undefined,
    showLater: shown.length > 0 && range.until < Infinity ? showLater : undefined,
  };
}
