/** The journal: a check-in, and the days by week, month or year, or the patterns in them. */
import { useEffect, type JSX } from 'react';
import { useStore } from 'zustand';
import { routeStore } from '../shell/route';
import { LinkRow } from '../ui/Rows';
import { Segmented } from '../ui/Segmented';
import { storedCheckIns } from './check-ins';
import { CheckInForm } from './CheckInForm';
import { DayView } from './DayView';
import { saveNote, screenUnread } from './editing';
import { MonthView } from './MonthView';
import { PatternsView } from './patterns/PatternsView';
import { useToday } from './use-journal';
import { show, viewAt } from './views';
import { WeekView } from './WeekView';
import { YearView } from './YearView';
import './journal.css';
import './charts.css';

const TABS = { week: 'Week', month: 'Month', year: 'Year', patterns: 'Patterns' };
const BODIES = { week: WeekView, month: MonthView, year: YearView, patterns: PatternsView };

export default function Journal(): JSX.Element {
  const { view, day } = viewAt(useStore(routeStore).path, useToday());
  useEffect(() => {
    // The tab may have been closed on a note before it was saved, or before the reader had come.
    void storedCheckIns.list().then((all) => {
      screenUnread(all.filter(({ isImported }) => !isImported));
      return saveNote();
    });
  }, []);
  if (view === 'day') return <DayView day={day} />;

  const Body = BODIES[view];
  return (
    <>
      <Segmented
        label="View"
        options={TABS}
        value={view}
        onChange={(next) => {
          show(next, day);
        }}
      />
      {(view === 'week' || view === 'month') && <CheckInForm question="How are you feeling?" />}
      <div className="view">
        <Body day={day} />
      </div>
      <div className="group">
        <LinkRow
          href="#summary"
          icon="page"
          title="A summary to print"
          detail="One page, for a doctor or counsellor"
        />
        <LinkRow href="#daylio" icon="download" title="Import from Daylio" />
      </div>
    </>
  );
}
