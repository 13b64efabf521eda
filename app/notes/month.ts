/** The journal's last month, summed up for "how have I been?". */
import { MONTH_DAYS, type JournalDay } from '../../companion/month';
import { dayOf } from '../journal/dates';
import { feelingsOf, loadPeriod } from '../journal/moods';
import { daysBetween } from '../ui/when';

export async function loadMonth(now = Date.now()): Promise<JournalDay[]> {
  const { chapters } = await loadPeriod(dayOf(now, 1 - MONTH_DAYS), dayOf(now, 1));
  const days = new Map<number, JournalDay>();
  for (const turn of chapters.flatMap(({ turns }) => turns)) {
    const daysAgo = daysBetween(turn.sentAt, now);
    const day = days.get(daysAgo) ?? { daysAgo, feelings: [] };
    day.feelings.push(...feelingsOf(turn));
    days.set(daysAgo, day);
  }
  return [...days.values()];
}
