/** Brings in Daylio's export. It shows what it found, and asks about moods that it doesn't know. */
import { useState, type ChangeEvent, type JSX } from 'react';
import { InputError, messageOf } from '../../../common/errors';
import type { Word } from '../../../common/families';
import { counted } from '../../conversations/listing';
import { askToPersist } from '../../storage/persistence';
import { Outcome, useOutcome } from '../../ui/Outcome';
import { storedCheckIns } from '../check-ins';
import { dateName } from '../dates';
import { groupBy } from '../entries';
import { checkInOf, LEVELS, notYetHere, wordFor } from './merge';
import { MAX_DAYLIO_MB, readDaylio, type DaylioEntry } from './read';
import '../journal.css';

const MOST_MOODS = 100;

async function entriesIn(file: File): Promise<DaylioEntry[]> {
  try {
    const entries = await readDaylio(file);
    if (new Set(entries.map(({ mood }) => mood)).size > MOST_MOODS)
      throw new InputError(`The column “mood” has over ${MOST_MOODS} different names in it.`);
    return entries;
  } catch (error) {
    throw new InputError(`Nothing was imported. ${messageOf(error)}`);
  }
}

async function bringIn(entries: DaylioEntry[], chosen: Map<string, Word>): Promise<string> {
  // Another tab may have brought some in meanwhile.
  const checkIns = notYetHere(entries, await storedCheckIns.list()).flatMap((entry) => {
    const word = chosen.get(entry.mood) ?? wordFor(entry.mood);
    return word ? checkInOf(entry, word) : [];
  });
  if (!(await storedCheckIns.putAll(checkIns)))
    throw new InputError('Nothing was imported. This browser is full, or would not save it.');
  void askToPersist();
  return `Added ${counted(checkIns.length, 'check-in')} to your journal.`;
}

interface Found {
  all: DaylioEntry[];
  fresh: DaylioEntry[];
}

interface PreviewProps extends Found {
  onImport: (chosen: Map<string, Word>) => void;
}

function Preview({ all, fresh, onImport }: PreviewProps): JSX.Element {
  const [chosen, setChosen] = useState(new Map<string, Word>());
  const days = fresh.map(({ day }) => day).sort();
  const unknown = [...groupBy(fresh, ({ mood }) => mood)].filter(([mood]) => !wordFor(mood));
  const known = all.length - fresh.length;
  return (
    <form
      className="panel"
      onSubmit={(event) => {
        event.preventDefault();
        onImport(chosen);
      }}
    >
      <h3>{`${counted(fresh.length, 'check-in')} to add`}</h3>
      <p className="lead">
        {`From ${dateName(days[0] ?? '')} to ${dateName(days.at(-1) ?? '')}.`}
        {known > 0 && ` Left out as repeats: ${known.toLocaleString('en')}.`}
      </p>
      {unknown.length > 0 && (
        <p>The file doesn’t say how good these moods are. Where does each go?</p>
      )}
      {unknown.map(([mood, entries]) => (
        <label key={mood} className="stacked">
          <span dir="auto">{`${mood} (${entries.length.toLocaleString('en')})`}</span>
          <select
            required
            value={chosen.get(mood) ?? ''}
            onChange={({ target }) => {
              setChosen(new Map(chosen).set(mood, target.value as Word));
            }}
          >
            <option value="" disabled>
              Choose…
            </option>
            {LEVELS.map((level) => (
              <option key={level}>{level}</option>
            ))}
          </select>
        </label>
      ))}
      <button className="solid">Add to my journal</button>
    </form>
  );
}

export default function Daylio(): JSX.Element {
  const [outcome, attempt] = useOutcome();
  const [found, setFound] = useState<Found>();
  const [lastDay, setLastDay] = useState<string>();

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    // So that choosing the same file again is a change too.
    target.value = '';
    if (!file) return;
    setFound(undefined);
    attempt('Reading…', async () => {
      const all = await entriesIn(file);
      const fresh = notYetHere(all, await storedCheckIns.list());
      if (fresh.length === 0) return 'Everything in this file is in your journal already.';
      setFound({ all, fresh });
      return '';
    });
  }

  function add({ all, fresh }: Found, chosen: Map<string, Word>): void {
    setFound(undefined);
    attempt('Importing…', async () => {
      const result = await bringIn(all, chosen);
      setLastDay(
        fresh
          .map(({ day }) => day)
          .sort()
          .at(-1),
      );
      return result;
    });
  }

  return (
    <>
      <p>
        Your moods, activities and notes become check-ins. The file is read on this device, and is
        sent nowhere.
      </p>
      <label className="stacked">
        {`In Daylio, choose More, Export Entries, and CSV. Then pick that file, of up to ${MAX_DAYLIO_MB} MB.`}
        <input type="file" onChange={choose} />
      </label>
      <Outcome {...outcome} />
      {found && (
        <Preview
          {...found}
          onImport={(chosen) => {
            add(found, chosen);
          }}
        />
      )}
      {lastDay && !found && (
        <p>
          <a className="solid" href={`#journal/year/${lastDay}`}>
            See them in the journal
          </a>
        </p>
      )}
    </>
  );
}
