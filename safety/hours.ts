/** Opening hours, written as `Mon-Fri 09:00-17:00`. Hours that end before they start run overnight. */

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const DAY = `(${DAYS.join('|')})`;
const TIME = '((?:[01]\\d|2[0-3]):[0-5]\\d|24:00)';
const DAY_MINUTES = 24 * 60;
const WEEK_MINUTES = DAYS.length * DAY_MINUTES;

export const HOURS = new RegExp(`^${DAY}(?:-${DAY})? ${TIME}-${TIME}$`);

const minutesOf = (time = ''): number => 60 * Number(time.slice(0, 2)) + Number(time.slice(3));

export function isOpen(hours: string[], timeZone: string | undefined, at: number): boolean {
  const clock = {
    timeZone,
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  } as const;
  const [day = '', time] = new Intl.DateTimeFormat('en-GB', clock).format(at).split(/[,\s]+/);
  const now = DAYS.indexOf(day) * DAY_MINUTES + minutesOf(time);
  return hours.some((span) => {
    const [, first = '', last = first, opens, closes] = HOURS.exec(span) ?? [];
    const sinceFirstOpening =
      (now - DAYS.indexOf(first) * DAY_MINUTES - minutesOf(opens) + WEEK_MINUTES) % WEEK_MINUTES;
    const days = ((DAYS.indexOf(last) - DAYS.indexOf(first) + DAYS.length) % DAYS.length) + 1;
    const length =
      (minutesOf(closes) - minutesOf(opens) + DAY_MINUTES) % DAY_MINUTES || DAY_MINUTES;
    return sinceFirstOpening < days * DAY_MINUTES && sinceFirstOpening % DAY_MINUTES < length;
  });
}
