/** One day: its check-ins, its conversations, and the way to add a check-in to it. */
import { useState, type JSX } from 'react';
import { listConversations } from '../storage/library';
import { BRAND_NAME } from '../ui/Brand';
import { Modal } from '../ui/Dialog';
import { Icon } from '../ui/Icon';
import { IconButton } from '../ui/IconButton';
import { useLoaded } from '../ui/use-loaded';
import { Arc } from './Arc';
import type { CheckIn } from './check-ins';
import { CheckInForm } from './CheckInForm';
import { clockName, dateName, dayName, monthName } from './dates';
import { groupBy, mixOf, type Day } from './entries';
import { Felt, Mix, Pager } from './parts';
import { useJournal, useScreening, useToday } from './use-journal';
import { pagerFor } from './views';

function CheckInRow({ checkIn, onEdit }: { checkIn: CheckIn; onEdit: () => void }): JSX.Element {
  const { time, feeling, moodName = feeling, note, verdict, activities } = checkIn;
  const words = note && (
    <p className="quote" dir="auto">
      {note}
    </p>
  );
  return (
    <li className="own-entry">
      <div className="entry">
        <p className="about">
          {time && <span>{clockName(time)}</span>} <Felt word={feeling}>{moodName}</Felt>
        </p>
        {verdict === 'held' ? (
          <details>
            <summary className="small">Show the note</summary>
            {words}
          </details>
        ) : (
          words
        )}
        {activities && (
          <p className="small" dir="auto">
            {activities.join(' · ')}
          </p>
        )}
      </div>
      <IconButton icon="edit" label={`Change the check-in: ${moodName}`} onClick={onEdit} />
    </li>
  );
}

function Conversations({ day }: { day: Day }): JSX.Element | null {
  const all = useLoaded(listConversations);
  const messages = day.entries.filter(({ turn }) => turn);
  if (!all || messages.length === 0) return null;
  return (
    <section>
      <h3>Conversations</h3>
      <ul className="rows">
        {[...groupBy(messages, ({ turn }) => turn?.conversation)].map(([id, entries]) => {
          const listed = all.find((each) => each.id === id);
          return listed && <Arc key={id} {...listed} entries={entries} />;
        })}
      </ul>
      <p className="small">
        {messages.length < day.entries.length
          ? `Your check-in counts for this day, and ${BRAND_NAME}’s guesses do not.`
          : `These are ${BRAND_NAME}’s guesses, unless you corrected them. A check-in counts over any guess.`}
      </p>
    </section>
  );
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function Contents({ date, day }: { date: string; day: Day | undefined }): JSX.Element {
  const today = useToday();
  // The form stays put once it has been used, so that nothing moves under a second tap.
  const [wasEmpty] = useState(!day);
  const [edited, setEdited] = useState<{ existing?: CheckIn }>();
  const question = date === today ? 'How are you feeling?' : 'How did you feel?';
  const checkIns = day?.entries.flatMap(({ checkIn }) => checkIn ?? []) ?? [];
  const mix = day ? mixOf(day.counted) : [];
  const stopEditing = (): void => {
    setEdited(undefined);
  };
  return (
    <>
      {wasEmpty && date <= today && <CheckInForm day={date} question={question} />}
      {mix.length > 1 && <Mix shares={mix} say={percent} />}
      {checkIns.length > 0 && (
        <ul className="rows" aria-label="Check-ins">
          {checkIns.map((existing) => (
            <CheckInRow
              key={existing.id}
              checkIn={existing}
              onEdit={() => {
                setEdited({ existing });
              }}
            />
          ))}
        </ul>
      )}
      {!wasEmpty && date <= today && (
        <button
          className="outlined"
          aria-haspopup="dialog"
          onClick={() => {
            setEdited({});
          }}
        >
          Add a check-in
        </button>
      )}
      {day && <Conversations day={day} />}
      {edited && (
        <Modal title={dayName(date)} onClose={stopEditing}>
          <CheckInForm {...edited} day={date} question={question} onEnd={stopEditing} />
        </Modal>
      )}
    </>
  );
}

export function DayView({ day: wanted }: { day: string }): JSX.Element | null {
  const today = useToday();
  const loaded = useJournal({ first: wanted, last: wanted });
  useScreening(loaded?.days);
  if (!loaded) return null;
  const { first: date, days } = loaded;
  return (
    <>
      <a className="quiet up" href={`#journal/month/${date}`}>
        <Icon name="back" />
        {monthName(date)}
      </a>
      <Pager
        title={(date.slice(0, 4) === today.slice(0, 4) ? dayName : dateName)(date)}
        {...pagerFor('day', wanted, today)}
      />
      <Contents key={date} date={date} day={days[0]} />
    </>
  );
}
