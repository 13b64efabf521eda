/** The journal's addresses, such as `#journal/week/2026-03-09`: a view, and any day that is in it. */
import { replaceAddress } from '../shell/route';
import { addDays, isDay, monthOf, weekOf, yearOf, type Period } from './dates';

const PERIODS = {
  day: (day: string, later: number): Period => {
    const first = addDays(day, later);
    return { first, last: first };
  },
  week: weekOf,
  month: monthOf,
  year: yearOf,
};

export type View = keyof typeof PERIODS | 'patterns';

const VIEWS = [...Object.keys(PERIODS), 'patterns'] as View[];

export function viewAt([name, day = '']: string[], today: string): { view: View; day: string } {
  return { view: VIEWS.find((view) => view === name) ?? 'month', day: isDay(day) ? day : today };
}

/** Back does not step through the views and periods that were looked at. */
export function show(view: View, day: string): void {
  replaceAddress(`#journal/${view}/${day}`);
}

export function pagerFor(
  view: keyof typeof PERIODS,
  day: string,
  today: string,
): Record<'onEarlier' | 'onLater', (() => void) | undefined> {
  const step = (later: number): (() => void) | undefined => {
    const { first, last } = PERIODS[view](day, later);
    if (!isDay(first) || (later > 0 && first > today)) return undefined;
    return () => {
      show(view, first <= today && today < last ? today : last);
    };
  };
  return { onEarlier: step(-1), onLater: step(1) };
}
