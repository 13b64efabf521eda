/** A month of feelings, drawn from the conversations, so that there is nothing to log. */
import { useCallback, useState, type JSX } from 'react';
import { BRAND_NAME } from '../ui/Brand';
import { dayOf, monthName, monthOf, weekOf } from './dates';
import { loadPeriod, mixOf, type Chapter } from './moods';
import { Arc } from './Arc';
import { Calendar } from './Calendar';
import './journal.css';
import { Weeks } from './Weeks';
import { Paged } from '../conversations/listing';
import { usePlace } from '../ui/place';
import { useLoaded } from '../ui/use-loaded';

interface Month {
  month: number;
  /** Over the whole of each week that the month has days in. */
  byWeeks: Chapter[];
  chapters: Chapter[];
  firstAt: number;
  lastAt: number;
}

async function loadMonth(month: number): Promise<Month> {
  const end = monthOf(month, 1);
  const { chapters: byWeeks, ...span } = await loadPeriod(weekOf(month), dayOf(weekOf(end - 1), 7));
  const chapters = byWeeks
    .map((chapter) => ({
      ...chapter,
      turns: chapter.turns.filter(({ sentAt }) => sentAt >= month && sentAt < end),
    }))
    .filter(({ turns }) => mixOf(turns).length > 0);
  return { month, byWeeks, chapters, ...span };
}

export default function Journal(): JSX.Element | null {
  const [thisMonth] = useState(() => monthOf(Date.now()));
  const [wanted, setWanted] = usePlace('month', thisMonth);
  const loaded = useLoaded(useCallback(() => loadMonth(wanted), [wanted]));
  if (!loaded) return null;

  const { month, byWeeks, chapters, firstAt, lastAt } = loaded;
  // A button that is disabled while it has the focus would lose it.
  const step = (label: string, later: number, isPossible: boolean): JSX.Element => (
    <button
      className="outlined"
      aria-disabled={!isPossible}
      onClick={() => {
        if (isPossible) setWanted(monthOf(wanted, later));
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      <div className="heading">
        {step('Earlier', -1, firstAt < wanted)}
        <h3 aria-live="polite">{monthName(month)}</h3>
        {step('Later', 1, wanted < Math.max(thisMonth, monthOf(lastAt)))}
      </div>
      <Calendar month={month} chapters={chapters} />
      {chapters.length === 0 ? (
        <p>Nothing this month. The journal fills itself in as you talk.</p>
      ) : (
        <>
          <p className="small">
            These are {BRAND_NAME}’s guesses. Where you have corrected one, yours counts.
          </p>
          <h3>By week</h3>
          <Weeks month={month} turns={byWeeks.flatMap(({ turns }) => turns)} />
          <h3>Through each conversation</h3>
          <Paged
            key={month}
            name={String(month)}
            items={chapters}
            row={(chapter) => <Arc key={chapter.id} chapter={chapter} />}
          />
        </>
      )}
    </>
  );
}
