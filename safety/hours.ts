/** When a service is open: weekly hours such as `Mon-Fri 09:00-17:00`, less the days that it is closed. */
import { range } from '../common/arrays';

/** The first and last day: both like `2027-03-26`, or both like `12-24` for every year. */
export type Closure = [first: string, last: string];

export interface Opening {
  /** With none, all day and every day. Hours that end before they start run overnight. */
  hours?: string[] | undefined;
  closed?: Closure[] | undefined;
  timeZone?: string | undefined;
}

export const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;
const DAY_MS = DAY_MINUTES * MINUTE_MS;
const ALWAYS = ['Mon-Sun 00:00-24:00'];
const DAYS_AHEAD = 370;

interface Span {
  /** The first day, from Monday as 0, and how many days follow on from it. */
  first: number;
  days: number;
  /** In minutes. */
  opens: number;
  length: number;
}

const modulo = (value: number, base: number): number => ((value % base) + base) % base;
const minutesOf = (time = ''): number => 60 * Number(time.slice(0, 2)) + Number(time.slice(3));
const dayName = (day: number): string => DAYS[modulo(day, 7)] ?? '';
const iso = (wall: number): string => new Date(wall).toISOString();

function spanOf(hours: string): Span {
  const [days = '', times = ''] = hours.split(' ');
  const [first = 0, last = first] = days.split('-').map((day) => DAYS.indexOf(day));
  const [opens = 0, closes = 0] = times.split('-').map(minutesOf);
  const length = modulo(closes - opens, DAY_MINUTES) || DAY_MINUTES;
  return { first, days: modulo(last - first, 7) + 1, opens, length };
}

/** How far a zone's clocks are ahead of UTC, in milliseconds. With no zone, this device's. */
function offsetOf(timeZone: string | undefined, at: number): number {
  const text = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(at);
  const [, sign, time] = /GMT([+-])(\d\d:\d\d)/.exec(text) ?? [];
  return sign ? Number(`${sign}1`) * minutesOf(time) * MINUTE_MS : 0;
}

/** `day` counts from 1970 by the service's own clock. */
function isClosedOn({ closed = [] }: Opening, day: number): boolean {
  return closed.some(([first, last]) => {
    const date = iso(day * DAY_MS).slice(10 - first.length, 10);
    return first <= last ? first <= date && date <= last : first <= date || date <= last;
  });
}

/** The times that begin on a day, by the service's own clock. A closed day has no part of any. */
function shiftsOn(opening: Opening, day: number): [start: number, end: number][] {
  if (isClosedOn(opening, day)) return [];
  const weekday = new Date(day * DAY_MS).getUTCDay() - 1;
  const latest = (day + (isClosedOn(opening, day + 1) ? 1 : 2)) * DAY_MS;
  return (opening.hours ?? ALWAYS)
    .map(spanOf)
    .filter(({ first, days }) => modulo(weekday - first, 7) < days)
    .map(({ opens, length }) => {
      const start = day * DAY_MS + opens * MINUTE_MS;
      return [start, Math.min(start + length * MINUTE_MS, latest)];
    });
}

/** `at` if it is open then, and otherwise when it next opens, if that is within a year. */
export function nextOpen(opening: Opening, at: number): number | undefined {
  const now = at + offsetOf(opening.timeZone, at);
  for (const day of range(DAYS_AHEAD, Math.floor(now / DAY_MS) - 1)) {
    const starts = shiftsOn(opening, day).flatMap(([start, end]) => (end > now ? start : []));
    if (starts.length === 0) continue;
    const start = Math.min(...starts);
    return start <= now ? at : start - offsetOf(opening.timeZone, start - (now - at));
  }
  return undefined;
}

export const isOpen = (opening: Opening, at: number): boolean => nextOpen(opening, at) === at;

/** The weekly hours on the clocks of another zone, as they stand at `at`. With no zone, this device's. */
export function hoursIn({ hours = [], timeZone }: Opening, at: number, zone?: string): string[] {
  const ahead = (offsetOf(zone, at) - offsetOf(timeZone, at)) / MINUTE_MS;
  const clock = (minutes: number): string => iso(minutes * MINUTE_MS).slice(11, 16);
  return hours.map(spanOf).map(({ first, days, opens, length }) => {
    const from = first + Math.floor((opens + ahead) / DAY_MINUTES);
    const names = days === 1 ? dayName(from) : `${dayName(from)}–${dayName(from + days - 1)}`;
    const times = `${clock(opens + ahead)}–${clock(opens + ahead + length)}`;
    return `${days === 7 ? 'Every day' : names} ${times}`;
  });
}
