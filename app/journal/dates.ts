/** Days, weeks and months in the person's own time zone. */
import { formatter } from '../ui/when';

const two = (number: number): string => String(number).padStart(2, '0');

/** Such as "2026-03-09 18:05", which sorts, and which spreadsheets read. */
export function localTime(at: number): string {
  const date = new Date(at);
  const day = [date.getFullYear(), two(date.getMonth() + 1), two(date.getDate())].join('-');
  return `${day} ${two(date.getHours())}:${two(date.getMinutes())}`;
}

/** The start of the day, some days on. Days are not all 24 hours long. */
export function dayOf(at: number, later = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + later).getTime();
}

/** The start of the Monday on or before. */
export function weekOf(at: number): number {
  return dayOf(at, -((new Date(at).getDay() + 6) % 7));
}

export function monthOf(at: number, later = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth() + later).getTime();
}

/** The weeks that a month has days in, each as its seven days. */
export function weeksOf(month: number): number[][] {
  const weeks = [];
  for (let week = weekOf(month); week < monthOf(month, 1); week = dayOf(week, 7)) {
    weeks.push(Array.from({ length: 7 }, (_, day) => dayOf(week, day)));
  }
  return weeks;
}

export const monthName = formatter({ month: 'long', year: 'numeric' });
export const dayName = formatter({ day: 'numeric', month: 'long' });
export const weekdayName = formatter({ weekday: 'short' });
export const momentName = formatter({ dateStyle: 'medium', timeStyle: 'short' });
