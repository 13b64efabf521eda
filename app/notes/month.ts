/** The journal's last month, summed up for "how have I been?". */
import { MONTH_DAYS, type JournalDay } from '../../companion/month';
import { daysFrom, lastDays, today } from '../journal/dates';
import { loadJournal } from '../journal/load';

export async function loadMonth(): Promise<JournalDay[]> {
  const { days, last } = await loadJournal(lastDays(MONTH_DAYS, today()));
  return days.map(({ day, counted }) => ({
    daysAgo: daysFrom(day, last),
    feelings: counted.flatMap(({ words }) => words),
    hasCheckIn: counted.some(({ checkIn }) => checkIn),
  }));
}
