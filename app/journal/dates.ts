/** Days on the person's own calendar, written as in "2026-03-09". They sort, and have no time zone. */
import { range } from '../../common/arrays';
import { formatter, utcOffsetAt } from '../ui/when';

const DAY_MS = 86_400_000;

/** Such as "2026-03-09 18:05", which sorts, and which spreadsheets read. */
export function localTime(at: number, utcOffset = utcOffsetAt(at)): string {
  return new Date(at + 60_000 * utcOffset).toISOString().slice(0, 16).replace('T', ' ');
}

export const today = (): string => localTime(Date.now()).slice(0, 10);

const dayAt = (utc: number): string => new Date(utc).toISOString().slice(0, 10);

/** Whether it is a real date, from 1970 on. */
export function isDay(text: string): boolean {
  const utc = /^[12]\d{3}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return utc >= 0 && dayAt(utc) === text;
}

export const addDays = (day: string, count: number): string =>
  dayAt(Date.parse(day) + count * DAY_MS);

export const daysFrom = (first: string, last: string): number =>
  (Date.parse(last) - Date.parse(first)) / DAY_MS;

/** Both ends are in it. */
export interface Period {
  first: string;
  last: string;
}

export const daysIn = ({ first, last }: Period): string[] =>
  range(daysFrom(first, last) + 1).map((count) => addDays(first, count));

export const lastDays = (count: number, last: string): Period => ({
  first: addDays(last, 1 - count),
  last,
});

export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

/** Monday is 0. */
export const weekdayOf = (day: string): number => (new Date(day).getUTCDay() + 6) % 7;

export function weekOf(day: string, later = 0): Period {
  return lastDays(7, addDays(day, 6 - weekdayOf(day) + 7 * later));
}

export function monthOf(day: string, later = 0): Period {
  const [year, month] = [new Date(day).getUTCFullYear(), new Date(day).getUTCMonth() + later];
  return { first: dayAt(Date.UTC(year, month, 1)), last: dayAt(Date.UTC(year, month + 1, 0)) };
}

export function yearOf(day: string, later = 0): Period {
  const year = Number(day.slice(0, 4)) + later;
  return { first: `${year}-01-01`, last: `${year}-12-31` };
}

function dayFormatter(options: Intl.DateTimeFormatOptions): (day: string) => string {
  const format = formatter({ ...options, timeZone: 'UTC' });
  return (day) => format(Date.parse(day));
}

export const monthName = dayFormatter({ month: 'long', year: 'numeric' });
export const shortMonthName = dayFormatter({ month: 'short' });
export const dayName = dayFormatter({ weekday: 'long', day: 'numeric', month: 'long' });
export const shortDayName = dayFormatter({ day: 'numeric', month: 'short' });
export const dateName = dayFormatter({ dateStyle: 'long' });
export const weekdayName = dayFormatter({ weekday: 'short' });
export const momentName = formatter({ dateStyle: 'medium', timeStyle: 'short' });

const clock = formatter({ timeStyle: 'short', timeZone: 'UTC' });
export const clockName = (time: string): string => clock(Date.parse(`2000-01-01T${time}Z`));
