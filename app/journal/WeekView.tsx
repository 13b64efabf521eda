/** A week's review, in the person's own words. */
import { useMemo, type JSX } from 'react';
import { Calendar } from './Calendar';
import { lastDays, shortDayName, weekOf } from './dates';
import { daysByFamily, within, type Day } from './entries';
import { EntryRow } from './EntryRow';
import { capitalised, inDays, listed, Mix, Pager } from './parts';
import { change, commonestSubjects, commonestWords, extremes, quoteFor } from './review';
import { useJournal, useScreening, useToday } from './use-journal';
import { pagerFor } from './views';

const MOST_NAMED = 3;

function inBrief(days: Day[], before: Day[]): string {
  const words = commonestWords(days).filter(([, count]) => count > 1);
  const subjects = commonestSubjects(days).slice(0, MOST_NAMED);
  const compared = change(days, before);
  const isGuessed = days.some(({ counted }) => counted.some(({ isGuess }) => isGuess));
  const often = words.slice(0, 2).map(([word, count]) => `${word} on ${inDays(count)}`);
  return [
    often.length > 0 && `You ${isGuessed ? 'seemed' : 'felt'} ${listed(often)}.`,
    subjects.length > 0 && `${listed(subjects.map(([name]) => name))} came up more than once.`,
    compared && `It looks ${compared} the week before.`,
  ]
    .flatMap((sentence) => (sentence ? capitalised(sentence) : []))
    .join(' ');
}

export function WeekView({ day }: { day: string }): JSX.Element | null {
  const today = useToday();
  const loaded = useJournal(lastDays(14, weekOf(day).last));
  const days = useMemo(() => loaded && within(loaded.days, weekOf(loaded.last)), [loaded]);
  useScreening(days);
  if (!loaded || !days) return null;

  const week = weekOf(loaded.last);
  const brief = inBrief(days, within(loaded.days, weekOf(week.first, -1)));
  const { best, hardest } = extremes(days);
  const year = week.last.slice(0, 4) < today.slice(0, 4) ? ` ${week.last.slice(0, 4)}` : '';
  return (
    <>
      <Pager
        title={`${shortDayName(week.first)} to ${shortDayName(week.last)}${year}`}
        {...pagerFor('week', day, today)}
      />
      <Calendar period={week} days={days} />
      {days.length === 0 ? (
        <p className="lead">
          Nothing this week. What you write comes back here, in your own words.
        </p>
      ) : (
        <>
          <Mix shares={daysByFamily(days)} />
          {brief && <p className="brief">{brief}</p>}
          <section>
            <h3>In your own words</h3>
            <ul className="rows">
              {days.map((each) => {
                const entry = quoteFor(each) ?? each.counted.at(-1);
                const remark =
                  each === best ? 'the best day' : each === hardest ? 'the hardest day' : undefined;
                return entry && <EntryRow key={each.day} entry={entry} remark={remark} />;
              })}
            </ul>
          </section>
        </>
      )}
    </>
  );
}
