/** A month at a glance, and the weeks that led up to its end. */
import type { JSX } from 'react';
import { range } from '../../common/arrays';
import { Calendar } from './Calendar';
import { lastDays, monthName, monthOf, weekOf } from './dates';
import { daysByFamily, within } from './entries';
import { Mix, Pager } from './parts';
import { change } from './review';
import { Trend } from './Trend';
import { useJournal, useToday } from './use-journal';
import { pagerFor } from './views';

const TREND_WEEKS = 10;

export function MonthView({ day }: { day: string }): JSX.Element | null {
  const today = useToday();
  const { last } = monthOf(day);
  const loaded = useJournal(lastDays(7 * TREND_WEEKS + 31, last));
  if (!loaded) return null;

  const month = monthOf(loaded.last);
  const end = today >= month.first && today < month.last ? today : month.last;
  const days = within(loaded.days, month);
  const weeks = range(TREND_WEEKS, 1 - TREND_WEEKS).map((later) => weekOf(end, later));
  const hasTrend = weeks.filter((week) => within(loaded.days, week).length > 0).length > 1;
  const compared = change(days, within(loaded.days, monthOf(month.first, -1)));
  return (
    <>
      <Pager title={monthName(month.first)} {...pagerFor('month', day, today)} />
      <Calendar period={month} days={days} />
      {days.length > 0 ? (
        <Mix shares={daysByFamily(days)} />
      ) : (
        <p className="lead">
          {loaded.isEmpty
            ? 'Each day takes a colour when you check in or talk. Tap an earlier day to add to it.'
            : 'Nothing this month. Tap a day to add to it.'}
        </p>
      )}
      {hasTrend && (
        <section>
          <h3>Week by week</h3>
          <Trend
            stretches={weeks}
            days={loaded.days}
            addressOf={({ first }) => `#journal/week/${first}`}
          />
          {compared && <p className="lead">{`This month looks ${compared} the one before.`}</p>}
        </section>
      )}
    </>
  );
}
