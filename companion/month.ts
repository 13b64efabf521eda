/** The true answer to "how have I been?", from a summary of the journal. */
import { sum } from '../common/arrays';
import { levelOf, type Word } from '../common/families';
import { hasOneOf } from './patterns';
import { paragraphs, wording } from './speak';

export const MONTH_DAYS = 30;
const WEEK_DAYS = 7;
const MOST_FEELINGS = 3;
/** A change is spoken of only with this many days on each side, and this great a difference. */
const TREND_DAYS = 3;
const TREND_SHARE = 0.2;

/** One of the last `MONTH_DAYS` days on which the journal has something. */
export interface JournalDay {
  /** Today is 0. */
  daysAgo: number;
  /** One entry for each message or check-in that had it. */
  feelings: Word[];
  hasCheckIn?: boolean | undefined;
}

const isPainful = (word: Word): boolean => levelOf(word) < 0;

const inDays = (count: number): string => (count === 1 ? '1 day' : `${count} days`);

/** Each day counts the same, however much was said on it. */
const heaviness = (days: JournalDay[]): number =>
  sum(days.map(({ feelings }) => feelings.filter(isPainful).length / feelings.length)) /
  days.length;

function trendIn(days: JournalDay[]): string {
  const lately = days.filter(({ daysAgo }) => daysAgo < WEEK_DAYS);
  const before = days.filter(({ daysAgo }) => daysAgo >= WEEK_DAYS);
  if (Math.min(lately.length, before.length) < TREND_DAYS) return 'month-unclear';
  const change = heaviness(lately) - heaviness(before);
  if (Math.abs(change) < TREND_SHARE) return 'month-level';
  return change > 0 ? 'month-heavier' : 'month-lighter';
}

/** With no `month`, there is no journal to read. */
export function howTheyHaveBeen(question: string, month: JournalDay[] | undefined): string {
  if (!month) return paragraphs(wording('month-unavailable'));
  const felt = month
    .map((day) => ({ ...day, feelings: day.feelings.filter((feeling) => feeling !== 'neutral') }))
    .filter(({ feelings }) => feelings.length > 0);
  const isWeek = hasOneOf(question, ['(?:this|my|past|the last) week']);
  const length = isWeek ? WEEK_DAYS : MONTH_DAYS;
  const period = `the last ${length} days`;
  const days = felt.filter(({ daysAgo }) => daysAgo < length);
  if (days.length === 0) return paragraphs(wording('month-empty', { period }));

  const all = days.flatMap(({ feelings }) => feelings);
  const feelings = [...new Set(all)]
    .map((feeling) => ({
      feeling,
      count: days.filter((day) => day.feelings.includes(feeling)).length,
      times: all.filter((each) => each === feeling).length,
    }))
    .sort((a, b) => b.count - a.count || b.times - a.times)
    .slice(0, MOST_FEELINGS)
    .flatMap(
      ({ feeling, count }) => wording('month-feeling', { feeling, days: inDays(count) }) ?? [],
    );
  const checkIns = days.filter(({ hasCheckIn }) => hasCheckIn).length;
  return paragraphs(
    wording('month', { days: String(days.length), period, feelings }),
    checkIns > 0 && wording('month-check-ins', { days: inDays(checkIns) }),
    wording(trendIn(felt)),
    wording('month-limits'),
  );
}
