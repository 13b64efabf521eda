/** A check-in: one tap on a word saves it, and a note may follow. */
import { useEffect, useRef, useState, type JSX } from 'react';
import { messageOf } from '../../common/errors';
import type { Word } from '../../common/families';
import { closeDialog, Dialog } from '../ui/Dialog';
import { FeelingPicker, WordButtons } from '../ui/FeelingPicker';
import type { CheckIn } from './check-ins';
import { localTime } from './dates';
import { deleteCheckIn, noteDraft, saveFeeling, saveNote } from './editing';

// prettier-ignore
const FIRST_WORDS: Word[] = [
  'low', 'stressed', 'overwhelmed', 'annoyed', 'tired', 'numb', 'confused', 'okay', 'calm', 'relieved', 'happy',
];

const savedAs = (word: string): string => `Saved: ${word}`;

function begin(feeling: Word, day: string | undefined): CheckIn {
  const [today = '', time] = localTime(Date.now()).split(' ');
  const when = day === undefined || day === today ? { day: today, time } : { day };
  return { id: crypto.randomUUID(), feeling, ...when };
}

interface NoteProps {
  checkIn: CheckIn;
  onEnd: (isKept: boolean) => void;
}

function NoteForm({ checkIn, onEnd }: NoteProps): JSX.Element {
  const [problem, setProblem] = useState('');
  useEffect(() => {
    const keep = (): void => void saveNote();
    document.addEventListener('visibilitychange', keep);
    return () => {
      document.removeEventListener('visibilitychange', keep);
      keep();
    };
  }, []);

  async function remove(): Promise<void> {
    await saveNote();
    try {
      await deleteCheckIn(checkIn.id);
      onEnd(false);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <div className="note-form">
      <label className="stacked">
        A note, if you like
        <textarea
          rows={2}
          dir="auto"
          autoComplete="off"
          placeholder="What’s behind it?"
          defaultValue={checkIn.note}
          onChange={({ target: { value } }) => {
            noteDraft.set({ checkIn, text: value });
          }}
        />
      </label>
      {problem && (
        <p className="notice problem" role="alert">
          {problem}
        </p>
      )}
      <div className="heading">
        <button className="quiet" onClick={() => void remove()}>
          Delete
        </button>
        <button
          className="solid"
          onClick={() => {
            onEnd(true);
          }}
        >
          Done
        </button>
      </div>
    </div>
  );
}

interface Props {
  /** With none, it is the day of the tap. */
  day?: string;
  /** One that is being changed. */
  existing?: CheckIn;
  question: string;
  onEnd?: () => void;
}

export function CheckInForm({ day, existing, question, onEnd }: Props): JSX.Element {
  const [checkIn, setCheckIn] = useState(existing);
  const [status, setStatus] = useState(
    existing ? savedAs(existing.moodName ?? existing.feeling) : '',
  );
  const heading = useRef<HTMLHeadingElement>(null);
  const chosen = checkIn ? [checkIn.feeling] : [];

  function choose(feeling: Word): void {
    const next = checkIn ? { ...checkIn, feeling } : begin(feeling, day);
    setCheckIn(next);
    void saveFeeling(next, feeling).then(() => {
      setStatus(savedAs(feeling));
    });
  }

  function end(isKept: boolean): void {
    setCheckIn(undefined);
    if (!isKept) setStatus('');
    heading.current?.focus({ preventScroll: true });
    onEnd?.();
  }

  return (
    <div className="panel check-in" role="group" aria-label="Check in">
      <div className="heading">
        <h3 ref={heading} tabIndex={-1}>
          {question}
        </h3>
        <Dialog label="More" title="Which word fits?" className="quiet">
          <FeelingPicker
            chosen={chosen}
            onChoose={(word, event) => {
              closeDialog(event);
              choose(word);
            }}
          />
        </Dialog>
      </div>
      <div className="actions">
        <WordButtons words={FIRST_WORDS} chosen={chosen} onChoose={choose} />
      </div>
      <p className="saved" role="status">
        {status}
      </p>
      {checkIn && <NoteForm key={checkIn.id} checkIn={checkIn} onEnd={end} />}
    </div>
  );
}
