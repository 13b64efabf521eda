/** Reads a period of the journal from storage. */
import { listConversations } from '../storage/library';
import { loadSpan } from '../storage/transcripts';
import { storedCheckIns } from './check-ins';
import { addDays, type Period } from './dates';
import { daysOf, entryOfCheckIn, entryOfTurn, within, type Day } from './entries';

export interface Loaded extends Period {
  days: Day[];
  /** Whether the journal has nothing at all, in this period or any other. */
  isEmpty: boolean;
}

export async function loadJournal({ first, last }: Period): Promise<Loaded> {
  const [conversations, checkIns] = await Promise.all([listConversations(), storedCheckIns.list()]);
  // Turns are stored by UTC, which is within a day of any clock.
  const [from, until] = [Date.parse(addDays(first, -1)), Date.parse(addDays(last, 2))];
  const spans = await Promise.all(
    conversations
      .filter(({ keys }) => keys.some(([, at]) => at >= from && at < until))
      .map(({ id }) => loadSpan({ conversation: id, from, until })),
  );
  const entries = [
    ...spans.flat().flatMap((turn) => entryOfTurn(turn) ?? []),
    ...checkIns.filter(({ day }) => day >= first && day <= last).map(entryOfCheckIn),
  ];
  const isEmpty = conversations.length + checkIns.length === 0;
  return { first, last, days: within(daysOf(entries), { first, last }), isEmpty };
}
