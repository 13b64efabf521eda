/** A page to take to a doctor or counsellor. The person chooses all that is on it. */
import { useMemo, useState, type JSX, type ReactNode } from 'react';
import * as z from 'zod/mini';
import { shortened } from '../../storage/library';
import { personal } from '../../storage/preferences';
import { BRAND_NAME } from '../../ui/Brand';
import { useViewState } from '../../ui/view-state';
import { Segmented } from '../../ui/Segmented';
import { lastDays, shortDayName } from '../dates';
import { daysOf, type Entry } from '../entries';
import { quoteFor } from '../review';
import { useJournal, useScreening, useToday } from '../use-journal';
import { QUOTED_CHARACTERS, Sheet, type Contents } from './Sheet';
import '../journal.css';
import '../charts.css';
import './summary.css';

const SPANS = { '14': '2 weeks', '28': '4 weeks', '84': '12 weeks' };
const CONTENTS: Record<keyof Contents | 'guesses', string> = {
  feelings: 'The feelings, counted',
  trend: 'A line over time',
  patterns: 'Patterns, which may name people',
  guesses: `${BRAND_NAME}’s guesses, on days with no check-in`,
};
const MOST_QUOTES = 5;
const MOST_AGENDA_CHARACTERS = 500;

const typedSchema = z.object({ name: z.string(), agenda: z.string() });
type Typed = z.infer<typeof typedSchema>;
const draft = personal('summary-draft.v1', typedSchema);

/** What is typed for the page is kept as a draft is, since it may be days until the appointment. */
function useTyped(): [Typed, (change: Partial<Typed>) => void] {
  const [changed, setChanged] = useState<Typed>();
  const typed = changed ?? draft.get() ?? { name: '', agenda: '' };
  return [
    typed,
    (change) => {
      const next = { ...typed, ...change };
      setChanged(next);
      draft.set(next.name || next.agenda ? next : undefined);
    },
  ];
}

interface TickProps {
  isOn: boolean;
  isDisabled?: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

function Tick({ isOn, isDisabled, onChange, children }: TickProps): JSX.Element {
  return (
    <label className="field">
      <input
        type="checkbox"
        checked={isOn}
        disabled={isDisabled}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
      {children}
    </label>
  );
}

interface QuotesProps {
  offered: Entry[];
  chosen: Entry[];
  onChange: (chosen: Entry[]) => void;
}

function Quotes({ offered, chosen, onChange }: QuotesProps): JSX.Element {
  return (
    <details className="quotes">
      <summary>{`Your own words: ${chosen.length} of up to ${MOST_QUOTES} chosen`}</summary>
      {offered.toReversed().map((entry) => (
        <Tick
          key={entry.id}
          isOn={chosen.includes(entry)}
          isDisabled={chosen.length >= MOST_QUOTES && !chosen.includes(entry)}
          onChange={(isOn) => {
            onChange(isOn ? [...chosen, entry] : chosen.filter((other) => other !== entry));
          }}
        >
          <span dir="auto">
            <span className="small">{shortDayName(entry.day)}</span>{' '}
            <span>{shortened(entry.text, QUOTED_CHARACTERS)}</span>
          </span>
        </Tick>
      ))}
    </details>
  );
}

export default function Summary(): JSX.Element {
  const [span, setSpan] = useViewState<keyof typeof SPANS>('span', '28');
  const [contents, setContents] = useViewState('contents', {
    feelings: true,
    trend: true,
    patterns: false,
    guesses: true,
  });
  const [quoted, setQuoted] = useViewState<string[]>('quoted', []);
  const loaded = useJournal(lastDays(Number(span), useToday()));
  useScreening(loaded?.days);
  const [{ name, agenda }, type] = useTyped();
  const days = useMemo(() => {
    const entries = loaded?.days.flatMap((day) => day.entries) ?? [];
    return daysOf(entries.filter(({ isGuess }) => contents.guesses || !isGuess));
  }, [loaded, contents.guesses]);
  const offered = loaded?.days.flatMap((day) => quoteFor(day) ?? []) ?? [];
  const quotes = offered.filter(({ id }) => quoted.includes(id));

  return (
    <>
      <p className="lead">One page for a doctor or counsellor, with only what you choose on it.</p>
      <div className="panel">
        <Segmented label="Period" options={SPANS} value={span} onChange={setSpan} />
        <div>
          {(Object.keys(CONTENTS) as (keyof typeof CONTENTS)[]).map((part) => (
            <Tick
              key={part}
              isOn={contents[part]}
              onChange={(isOn) => {
                setContents({ ...contents, [part]: isOn });
              }}
            >
              {CONTENTS[part]}
            </Tick>
          ))}
          {offered.length > 0 && (
            <Quotes
              offered={offered}
              chosen={quotes}
              onChange={(chosen) => {
                setQuoted(chosen.map(({ id }) => id));
              }}
            />
          )}
        </div>
        <label className="stacked">
          Your name, if you want it there
          <input
            autoComplete="off"
            maxLength={60}
            value={name}
            onChange={({ target }) => {
              type({ name: target.value });
            }}
          />
        </label>
        <label className="stacked">
          {`What you would like to talk about, in up to ${MOST_AGENDA_CHARACTERS} characters`}
          <textarea
            rows={3}
            dir="auto"
            autoComplete="off"
            maxLength={MOST_AGENDA_CHARACTERS}
            value={agenda}
            onChange={({ target }) => {
              type({ agenda: target.value });
            }}
          />
        </label>
        <button
          className="solid"
          onClick={() => {
            print();
          }}
        >
          Print, or save as PDF
        </button>
      </div>
      {loaded && <Sheet period={loaded} {...{ days, contents, quotes, name, agenda }} />}
    </>
  );
}
