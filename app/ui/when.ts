/** Days and times in the words that a person would use. */

const DAY_MS = 86_400_000;

/** The page is in English, so it takes the person's own kind of English if they have one. */
export function formatter(options: Intl.DateTimeFormatOptions): (at: number) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (at) => {
    const locale = navigator.languages.find((language) => /^en-[A-Z]{2}$/.test(language));
    format ??= new Intl.DateTimeFormat(locale ?? 'en-GB', options);
    return format.format(at);
  };
}

export const timeName = formatter({ timeStyle: 'short' });
const weekday = formatter({ weekday: 'long' });
const dayThisYear = formatter({ weekday: 'long', day: 'numeric', month: 'long' });
const dayAnyYear = formatter({ dateStyle: 'long' });

/** The minutes by which this device's clock is ahead of UTC at a time. It is never -0. */
export const utcOffsetAt = (at: number): number => 0 - new Date(at).getTimezoneOffset();

/** Counted by the calendar, in which days are not all 24 hours long. */
export function daysBetween(earlier: number, later: number): number {
  const midnight = (at: number): number => new Date(at).setHours(0, 0, 0, 0);
  return Math.round((midnight(later) - midnight(earlier)) / DAY_MS);
}

/** Such as "Today", "Monday 2 March" or "2 March 2025". */
export function relativeDay(at: number, now = Date.now()): string {
  const isThisYear = new Date(at).getFullYear() === new Date(now).getFullYear();
  return (
    ['Today', 'Yesterday'][daysBetween(at, now)] ?? (isThisYear ? dayThisYear : dayAnyYear)(at)
  );
}

export function partOfDay(at: number): 'night' | 'morning' | 'afternoon' | 'evening' {
  const hour = new Date(at).getHours();
  if (hour < 5 || hour >= 23) return 'night';
  return hour < 12 ? 'morning' : hour < 18 ? 'afternoon' : 'evening';
}

/** Such as "Thursday evening". */
export const occasionName = (at: number): string => `${weekday(at)} ${partOfDay(at)}`;
