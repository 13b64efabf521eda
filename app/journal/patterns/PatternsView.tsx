/** What comes with better and harder days, each with its count and the entries behind it. */
import { useMemo, type JSX } from 'react';
import { Paged } from '../../conversations/listing';
import { Icon } from '../../ui/Icon';
import { useViewState } from '../../ui/view-state';
import { Empty } from '../../ui/Rows';
import { lastDays } from '../dates';
import type { Day } from '../entries';
import { EntryRow } from '../EntryRow';
import { capitalised, inDays } from '../parts';
import { useJournal, useScreening, useToday } from '../use-journal';
import { evidenceFor, findPatterns, LEAST_DAYS, type Pattern } from './find';

const SPANS = { 30: 'The last 30 days', 90: 'The last 90 days', 365: 'The last year' };
/** Imported notes wait for the gate, which reads those of this many of a pattern's latest days. */
const SCREENED_DAYS = 35;
const FIRST_ROWS = 5;

function Entries({ name, days, entries }: Pattern): JSX.Element {
  useScreening(useMemo(() => days.slice(-SCREENED_DAYS), [days]));
  return (
    <Paged
      name={name}
      first={FIRST_ROWS}
      items={entries.toReversed()}
      row={(entry) => <EntryRow key={entry.id} entry={entry} />}
    />
  );
}

function PatternRow({ pattern }: { pattern: Pattern }): JSX.Element {
  const [isOpen, setOpen] = useViewState(`pattern:${pattern.name}`, false);
  return (
    <details
      className="pattern"
      open={isOpen}
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      <summary>
        <span>
          <b dir="auto">{capitalised(pattern.name)}</b>{' '}
          <span className="lead">{evidenceFor(pattern)}</span>
        </span>
        <Icon name="next" />
      </summary>
      {isOpen && <Entries {...pattern} />}
    </details>
  );
}

function Found({ days }: { days: Day[] }): JSX.Element {
  const patterns = useMemo(() => findPatterns(days), [days]);
  if (days.length < LEAST_DAYS) {
    return (
      <Empty icon="leaf" title="Too early to say">
        <p>{`Patterns take at least ${LEAST_DAYS} days with something in them, and this has ${days.length}.`}</p>
      </Empty>
    );
  }
  if (patterns.length === 0) {
    return (
      <Empty icon="leaf" title="Nothing stands out">
        <p>{`Over ${inDays(days.length)}, no person, subject or weekday goes with better or harder days more than chance would have it. More days may show more.`}</p>
      </Empty>
    );
  }
  return (
    <>
      {[true, false].map((isBetter) => {
        const own = patterns.filter((pattern) => pattern.isBetter === isBetter);
        const title = isBetter ? 'Comes with better days' : 'Comes with harder days';
        return (
          own.length > 0 && (
            <section key={title} aria-label={title}>
              <h3>{title}</h3>
              {own.map((pattern) => (
                <PatternRow key={pattern.name} pattern={pattern} />
              ))}
            </section>
          )
        );
      })}
      <p className="small">
        {`Worked out on this device, from ${inDays(days.length)}. That two things come together doesn’t mean that one causes the other.`}
      </p>
    </>
  );
}

export function PatternsView(): JSX.Element {
  const [span, setSpan] = useViewState('span', 90);
  const loaded = useJournal(lastDays(span, useToday()));
  return (
    <>
      <select
        className="span"
        aria-label="Period"
        value={span}
        onChange={({ target }) => {
          setSpan(Number(target.value));
        }}
      >
        {Object.entries(SPANS).map(([days, name]) => (
          <option key={days} value={days}>
            {name}
          </option>
        ))}
      </select>
      {loaded && <Found days={loaded.days} />}
    </>
  );
}
