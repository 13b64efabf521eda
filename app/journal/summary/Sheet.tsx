/** The page that is printed. At its fullest it fits one side of A4 or US Letter. */
import { useMemo, type JSX } from 'react';
import { range } from '../../../common/arrays';
import { BRAND_NAME } from '../../ui/Brand';
import { shortened } from '../../storage/library';
import { addDays, dateName, daysFrom, lastDays, shortDayName, type Period } from '../dates';
import { daysByFamily, type Day, type Entry } from '../entries';
import { capitalised, inDays, listed, Mix } from '../parts';
import { evidenceFor, findPatterns } from '../patterns/find';
import { commonestWords } from '../review';
import { Trend } from '../Trend';

export const QUOTED_CHARACTERS = 160;
const MOST_WORDS = 5;
const MOST_PATTERNS = 4;
/** Up to this many days, the line has a point for each, and beyond it one for each seven. */
const DAILY_UP_TO = 28;

export interface Contents {
  feelings: boolean;
  trend: boolean;
  patterns: boolean;
}

interface Props {
  period: Period;
  days: Day[];
  contents: Contents;
  quotes: Entry[];
  name: string;
  agenda: string;
}

function stretchesOf({ first, last }: Period): Period[] {
  const length = daysFrom(first, last) + 1;
  const size = length > DAILY_UP_TO ? 7 : 1;
  return range(length / size, 1).map((count) => lastDays(size, addDays(first, size * count - 1)));
}

function Patterns({ days }: { days: Day[] }): JSX.Element {
  const patterns = useMemo(() => findPatterns(days).slice(0, MOST_PATTERNS), [days]);
  return (
    <section>
      <h4>What comes with better and harder days</h4>
      {patterns.length === 0 && <p>Nothing stands out in this period.</p>}
      {patterns.map((pattern) => (
        <p key={pattern.name}>
          <b>{`${shortened(capitalised(pattern.name.replace(/^your /, 'my ')), 30)}.`}</b>{' '}
          <span>{evidenceFor(pattern)}</span>
        </p>
      ))}
    </section>
  );
}

function sourcesOf(days: Day[]): string {
  const guessed = days.filter(({ counted }) => counted.some(({ isGuess }) => isGuess)).length;
  return guessed === 0
    ? 'I chose every feeling myself.'
    : `On ${inDays(guessed)}, feelings are an AI’s guess from what I wrote, and may be wrong.`;
}

export function Sheet({ period, days, contents, quotes, name, agenda }: Props): JSX.Element {
  const words = commonestWords(days).slice(0, MOST_WORDS);
  const length = daysFrom(period.first, period.last) + 1;
  const hasDays = days.length > 0;
  return (
    <article className="sheet" aria-label="The summary">
      <div>
        <h3>How I have been</h3>
        <p>
          {[name.trim(), `${dateName(period.first)} to ${dateName(period.last)}`]
            .filter(Boolean)
            .join(' · ')}
        </p>
        <p className="small">{`There are entries on ${days.length} of these ${length} days. ${hasDays ? sourcesOf(days) : ''}`}</p>
      </div>
      {agenda.trim() && (
        <section>
          <h4>What I would like to talk about</h4>
          <p dir="auto">{agenda}</p>
        </section>
      )}
      {contents.feelings && hasDays && (
        <section>
          <h4>The main feeling of each day</h4>
          <Mix shares={daysByFamily(days)} />
          {words.length > 0 && (
            <p>{`Most often: ${listed(words.map(([word, count]) => `${word} (${inDays(count)})`))}.`}</p>
          )}
        </section>
      )}
      {contents.trend && hasDays && (
        <section>
          <h4>{length > DAILY_UP_TO ? 'Week by week' : 'Day by day'}</h4>
          <Trend stretches={stretchesOf(period)} days={days} />
        </section>
      )}
      {contents.patterns && hasDays && <Patterns days={days} />}
      {quotes.length > 0 && (
        <section>
          <h4>In my own words</h4>
          {quotes.map(({ id, day, text }) => (
            <p key={id}>
              <b>{`${shortDayName(day)}.`}</b>{' '}
              <q dir="auto">{shortened(text, QUOTED_CHARACTERS)}</q>
            </p>
          ))}
        </section>
      )}
      <p className="small">
        {`From my journal in ${BRAND_NAME}. It is not a clinical measure. It leaves out messages about a crisis, so it says nothing about risk.`}
      </p>
    </article>
  );
}
