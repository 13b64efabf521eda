/** The people, subjects and weekdays that come with better and worse days. */
import { at } from '../../../common/arrays';
import { WEEKDAYS, weekdayOf, weekOf } from '../dates';
import { levelOfDays, type Day, type Entry } from '../entries';
import { standingOut } from './selection';
import { mentions } from './subjects';

export const LEAST_DAYS = 14;
/** A pattern needs this many days with it, and as many without. */
export const LEAST_TIMES = 4;
const LEAST_WEEKS = 2;
/** The share of its days that must go its way, and the difference in level by which one does. */
const LEAST_SHARE = 2 / 3;
const LEAST_DIFFERENCE = 0.25;
const MOST_SUBJECTS = 80;

interface Candidate {
  /** Such as "your boss" or "Sundays". */
  name: string;
  isWeekday: boolean;
  days: Day[];
  entries: Entry[];
}

export interface Pattern extends Candidate {
  isBetter: boolean;
  /** How many of its days were better, or worse, than the other days' average. */
  count: number;
}

function candidatesIn(days: Day[]): Candidate[] {
  const weekdays = WEEKDAYS.map((name, weekday) => {
    const own = days.filter(({ day }) => weekdayOf(day) === weekday);
    const entries = own.flatMap(({ counted }) => counted);
    return { name: `${name}s`, isWeekday: true, days: own, entries };
  });
  const subjects = [...mentions(days.flatMap(({ entries }) => entries))]
    .filter(([, entries]) => entries.length >= LEAST_TIMES)
    .map(([name, entries]) => {
      const dates = new Set(entries.map(({ day }) => day));
      return { name, isWeekday: false, days: days.filter(({ day }) => dates.has(day)), entries };
    })
    .sort((a, b) => b.days.length - a.days.length)
    .slice(0, MOST_SUBJECTS);
  return [...subjects, ...weekdays].filter(
    ({ days: own }) =>
      Math.min(own.length, days.length - own.length) >= LEAST_TIMES &&
      new Set(own.map(({ day }) => weekOf(day).first)).size >= LEAST_WEEKS,
  );
}

/** The strongest first. */
export function findPatterns(days: Day[]): Pattern[] {
  if (days.length < LEAST_DAYS) return [];
  const candidates = candidatesIn(days);
  const steps = standingOut(
    candidates.map(({ days: own }) => own.map((day) => days.indexOf(day))),
    days.map(({ level }) => level),
  );
  // What is said of each must also be plain to see in its own entries.
  return steps.flatMap(({ index, t }) => {
    const [candidate, side] = [at(candidates, index), Math.sign(t)];
    const { days: own } = candidate;
    const usual = levelOfDays(days.filter((day) => !own.includes(day)));
    const count = own.filter(({ level }) => side * (level - usual) >= LEAST_DIFFERENCE).length;
    const isPlain = count >= Math.max(LEAST_TIMES, LEAST_SHARE * own.length);
    return isPlain ? { ...candidate, isBetter: side > 0, count } : [];
  });
}

/** Such as "6 of the 7 Sundays were harder than usual." */
export function evidenceFor({ name, isWeekday, days, count, isBetter }: Pattern): string {
  const which = `${days.length} ${isWeekday ? name : 'days with a mention'}`;
  const howMany = count === days.length ? `All ${which}` : `${count} of the ${which}`;
  return `${howMany} were ${isBetter ? 'better' : 'harder'} than usual.`;
}
