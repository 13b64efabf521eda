/** A note's words and its day, in a dialog: to add one, change it or delete it. */
import { useId, useRef, useState, type JSX } from 'react';
import { InputError } from '../../common/errors';
import { overIn } from '../../companion/noticing';
import { download } from '../storage/save-file';
import { BRAND_NAME } from '../ui/Brand';
import { Modal } from '../ui/Dialog';
import { Outcome, useOutcome } from '../ui/Outcome';
import { calendarOf } from './calendar';
import { dayAfter } from './days';
import { deleteNote, noteProblem, onOneLine, saveNote } from './editing';
import './notes.css';
import type { Note } from './stored';

interface Props {
  /** One that is stored already, or the start of a new one. */
  note: Pick<Note, 'id' | 'text' | 'askOn' | 'askedAt'> & { at?: number };
  isStored: boolean;
  /** Whether "Ask me about this" begins ticked. */
  isToAsk?: boolean;
  onClose: () => void;
}

/** The day after the event that the words tell of, or else tomorrow. */
function suggestedDay(text: string, at: number, tomorrow: string): string {
  const day = dayAfter(at, overIn(text, new Date(at)) ?? 1);
  return day > tomorrow ? day : tomorrow;
}

export function NoteForm({ note, isStored, isToAsk = false, onClose }: Props): JSX.Element {
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  const [now] = useState(() => Date.now());
  const tomorrow = dayAfter(now, 1);
  const pending = note.askedAt === undefined ? note.askOn : undefined;
  const [text, setText] = useState(note.text);
  const [isAsked, setAsked] = useState(isToAsk || pending !== undefined);
  const [chosen, choose] = useState(pending);
  const [outcome, attempt] = useOutcome();
  const day = chosen ?? suggestedDay(text, text === note.text ? (note.at ?? now) : now, tomorrow);

  function check(): void {
    const isDay = /^\d{4}-\d\d-\d\d$/.test(day) && (day >= tomorrow || day === pending);
    const problem = noteProblem(text) ?? (isAsked && !isDay && 'Choose a day from tomorrow on.');
    if (problem) throw new InputError(problem);
  }
  function closeAfter(action: () => Promise<unknown>): void {
    attempt('', async () => {
      await action();
      form.current?.closest('dialog')?.close();
      return '';
    });
  }
  function save(): Promise<Note> {
    check();
    return saveNote({ id: note.id, text, askOn: isAsked ? day : undefined });
  }
  function saveFile(): string {
    check();
    const calendar = calendarOf({ id: note.id, text: onOneLine(text) }, day, new Date());
    download(new File([calendar], `attune-${day}.ics`, { type: 'text/calendar' }));
    return 'Look for it in your downloads. It has your words, so whoever can see your calendar can read them.';
  }

  return (
    <Modal title={isStored ? 'This note' : 'A new note'} onClose={onClose}>
      <form
        ref={form}
        className="fields note-form"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          closeAfter(save);
        }}
      >
        <div className="stacked">
          <label htmlFor={id}>In your own words</label>
          <textarea
            id={id}
            autoComplete="off"
            dir="auto"
            rows={3}
            placeholder="Such as “My sister Anna is moving away in May”"
            value={text}
            onChange={({ target }) => {
              setText(target.value);
            }}
          />
        </div>
        <label className="field">
          <input
            type="checkbox"
            checked={isAsked}
            onChange={({ target }) => {
              setAsked(target.checked);
            }}
          />
          Ask me about this
        </label>
        {isAsked && (
          <>
            <label className="stacked">
              On or after
              <input
                type="date"
                autoComplete="off"
                min={tomorrow}
                value={day}
                onChange={({ target }) => {
                  choose(target.value);
                }}
              />
            </label>
            <p className="small">
              {BRAND_NAME} asks once, when you next open it. It sends no notification.{' '}
              <button
                type="button"
                className="link"
                onClick={() => {
                  attempt('', saveFile);
                }}
              >
                Save as a calendar file
              </button>
            </p>
          </>
        )}
        <Outcome {...outcome} />
        <div className="actions">
          <button className="solid">Save</button>
          {isStored && (
            <button
              type="button"
              className="quiet danger"
              onClick={() => {
                closeAfter(() => deleteNote(note.id));
              }}
            >
              Delete this note
            </button>
          )}
        </div>
      </form>
    </Modal>
  );
}
