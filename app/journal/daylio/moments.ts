/** The dates and times in Daylio's export, and what spreadsheets make of them. */
import { addDays, isDay, WEEKDAYS, weekdayOf } from '../dates';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** A spreadsheet counts days from here. */
const SERIAL_START = '1899-12-30';

export type Order = 'day-first' | 'month-first';

const two = (number: number): string => String(number).padStart(2, '0');

/** Year, month and day. `order` settles only such as 01/02/2026. */
function partsOf(text: string, order: Order): (number | undefined)[] {
  const date = text.toLowerCase().replace(/[ t]+\d\d?:\d\d.*/, '');
  const digits = /^(\d{4})(\d\d)(\d\d)$/.exec(date)?.slice(1) ?? date.match(/\d+/g) ?? [];
  const [a, b, c] = digits.map(Number);
  const isYearFirst = digits[0]?.length === 4;
  const month = MONTHS.findIndex((name) => date.includes(name)) + 1;
  if (digits.length !== (month ? 2 : 3)) return [];
  if (month) return isYearFirst ? [a, month, b] : [b, month, a];
  if (isYearFirst) return [a, b, c];
  return order === 'day-first' ? [c, b, a] : [c, a, b];
}

export function dayIn(text: string, order: Order): string | undefined {
  if (/^\d{5}$/.test(text)) return addDays(SERIAL_START, Number(text));
  const [year = NaN, month = NaN, date = NaN] = partsOf(text, order);
  const day = `${year < 100 ? 2000 + year : year}-${two(month)}-${two(date)}`;
  return isDay(day) ? day : undefined;
}

/** A weekday in another language contradicts nothing. */
export function contradicts(weekday: string, day: string): boolean {
  const named = WEEKDAYS.findIndex((name) => name.toLowerCase() === weekday.toLowerCase());
  return named >= 0 && named !== weekdayOf(day);
}

const MORNING = /^(?:am|vorm|午前|上午|오전)$/;
const AFTERNOON = /^(?:pm|nachm|午後|下午|오후)$/;

/** Such as "21:05", from "9:05 pm", "21.05" or "21:05:00". */
export function timeIn(text: string): string | undefined {
  const [, before = '', hours = '', minutes = '', after = ''] =
    /^(\D*)(\d\d?)\s?[:.h]\s?([0-5]\d)(?:[:.]\d\d)?(\D*)$/.exec(text) ?? [];
  const half = (before + after).toLowerCase().replace(/[\s.]|uhr|h$/g, '');
  const hour = hours ? Number(hours) : NaN;
  if (!half) return hour < 24 ? `${two(hour)}:${minutes}` : undefined;
  if (!(hour <= 12) || !(MORNING.test(half) || AFTERNOON.test(half))) return undefined;
  return `${two((hour % 12) + (AFTERNOON.test(half) ? 12 : 0))}:${minutes}`;
}
