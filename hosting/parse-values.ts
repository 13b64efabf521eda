/** Reads a config's values as people type them. Each function gives nothing for what it can't read. */
import { countryStated } from '../safety/country';
import { DAYS, type Closure } from '../safety/hours';
import { COUNTRIES } from '../safety/lines';

const TO = String.raw`\s*(?:[-–—]|\bto\b|\buntil\b)\s*`;
const DAY_NAMES = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const RUNS_OF_DAYS: [RegExp, string][] = [
  [/^(?:daily|every ?day)/, 'mon-sun'],
  [/^weekdays/, 'mon-fri'],
  [/^weekends/, 'sat-sun'],
];
const TIME = String.raw`(\d\d?(?:[:.]\d\d)?\s*(?:am|pm)?)`;
const HOURS = new RegExp(String.raw`^([a-z]+)(?:${TO}([a-z]+))?[\s,:]+${TIME}${TO}${TIME}$`);

const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** A name may be cut short, to three letters or more. */
const indexIn = (names: string[], word: string): number =>
  word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word) || `${name}s` === word);

/** A code such as `GB` or `uk`, or a name. */
export function countryOf(typed: string): string | undefined {
  const stated = countryStated(typed, true) ?? typed;
  return COUNTRIES.find((code) => code.toLowerCase() === stated.toLowerCase());
}

export function timeZoneOf(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function timeOf(typed: string): string | undefined {
  const [, hour = '', minute, half] = /^(\d+)(?:[:.](\d+))?\s*(am|pm)?$/.exec(typed) ?? [];
  if (half ? Number(hour) > 12 : minute === undefined) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  const time = `${twoDigits(hours)}:${minute ?? '00'}`;
  return /^(?:[01]\d|2[0-3]):[0-5]\d$|^24:00$/.test(time) ? time : undefined;
}

/** "Monday to Friday, 9am-5pm" gives `Mon-Fri 09:00-17:00`. */
export function hoursOf(typed: string): string | undefined {
  const text = RUNS_OF_DAYS.reduce((all, run) => all.replace(...run), typed.toLowerCase());
  const [, first = '', last = first, from = '', until = ''] = HOURS.exec(text) ?? [];
  const [firstDay, lastDay] = [first, last].map((day) => DAYS[indexIn(DAY_NAMES, day)]);
  const [opens, closes] = [from, until].map(timeOf);
  if (!firstDay || !lastDay || !opens || !closes) return undefined;
  // "9:00-5:00" more likely ends in the afternoon than on the next morning.
  if (/^[1-9][:.]\d\d$/.test(until) && closes <= opens && opens < '13:00') return undefined;
  return `${firstDay}-${lastDay} ${opens}-${closes}`;
}

/** `2027-03-26`, or with no year `03-26`. A date in numbers alone must start with its year. */
function dateOf(typed: string): string | undefined {
  const month = indexIn(MONTHS, /[a-z]{3,}/.exec(typed)?.[0] ?? '') + 1;
  const [, day, year] =
    /^(?:[a-z]+ )?(\d\d?)(?:st|nd|rd|th)?(?: [a-z]+)?(?:,? (\d{4}))?$/.exec(typed) ?? [];
  const named = `${year ? `${year}-` : ''}${twoDigits(month)}-${twoDigits(Number(day))}`;
  const date = /^\d{4}-\d\d-\d\d$/.test(typed) ? typed : named;
  // 2024 has a 29 February.
  const whole = date.padStart(10, '2024-');
  return (new Date(whole).toJSON() as string | null)?.startsWith(whole) ? date : undefined;
}

/** One day, or a first and a last. */
export function closureOf(typed: string): Closure | undefined {
  const dates = typed
    .toLowerCase()
    .split(/\s+(?:-|to|until)\s+|\s*[–—]\s*/)
    .map(dateOf);
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last || dates.length > 2 || first.length !== last.length) return undefined;
  return first.length === 10 && last < first ? undefined : [first, last];
}

/** An address on the web, with its `https://` or without. */
export function addressOf(typed: string): string | undefined {
  const url = /^https?:\/\//i.test(typed) ? typed : `https://${typed}`;
  const isWhole = /^https?:\/\/[^\s/:@]+\.[^\s/:@]+(?::\d+)?(?:[/?#]\S*)?$/i.test(url);
  return isWhole && URL.canParse(url) ? new URL(url).href : undefined;
}

export const numberOf = (typed: string): string | undefined =>
  /^[+(]?\d[\d ().-]*\d$/.test(typed) ? typed : undefined;
