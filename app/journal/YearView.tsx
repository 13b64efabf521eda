/** A year at a glance: a dot for each day. A month opens that month. */
import type { JSX } from 'react';
import { range } from '../../common/arrays';
import {
  daysIn,
  monthName,
  monthOf,
  shortMonthName,
  weekdayOf,
  yearOf,
  type Period,
} from './dates';
import { daysByFamily, within, type Day } from './entries';
import { inDays, Mix, Pager } from './parts';
import { useJournal, useToday } from './use-journal';
import { pagerFor } from './views';

function SmallMonth({ month, days }: { month: Period; days: Day[] }): JSX.Element {
  const today = useToday();
  const families = new Map(days.map(({ day, family }) => [day, family]));
  const mix = daysByFamily(days).map(({ family, amount }) => `${family} ${inDays(amount)}`);
  const body = (
    <>
      <span className="name">{shortMonthName(month.first)}</span>
      {daysIn(month).map((day) => (
        <i
          key={day}
          style={{ gridColumn: weekdayOf(day) + 1 }}
          data-family={families.get(day)}
          data-today={day === today || undefined}
        />
      ))}
    </>
  );
  return month.first > today ? (
    <span aria-hidden>{body}</span>
  ) : (
    <a
      href={`#journal/month/${month.first}`}
      aria-label={`${monthName(month.first)}: ${mix.join(', ') || 'nothing'}`}
    >
      {body}
    </a>
  );
}

export function YearView({ day }: { day: string }): JSX.Element | null {
  const today = useToday();
  const loaded = useJournal(yearOf(day));
  if (!loaded) return null;
  const { first, days } = loaded;
  return (
    <>
      <Pager title={first.slice(0, 4)} {...pagerFor('year', day, today)} />
      <div className="year">
        {range(12).map((later) => {
          const month = monthOf(first, later);
          return <SmallMonth key={later} month={month} days={within(days, month)} />;
        })}
      </div>
      {days.length > 0 ? (
        <Mix shares={daysByFamily(days)} />
      ) : (
        <p className="lead">Nothing this year.</p>
      )}
    </>
  );
}
