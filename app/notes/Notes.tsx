/** "What Attune knows": the notes, to read, add to, change and delete. */
import { useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { remoteStore } from '../chat/remote';
import { BRAND_NAME } from '../ui/Brand';
import { Icon } from '../ui/Icon';
import { Empty } from '../ui/Rows';
import { noonOf } from './days';
import { dayName, notesStore } from './known';
import { NoteForm } from './NoteForm';
import type { Note } from './stored';

function detailOf({ at, askOn, askedAt, isWithheld }: Note): string {
  const asking = askedAt
    ? `Asked about on ${dayName(askedAt)}.`
    : askOn && `${BRAND_NAME} will ask from ${dayName(noonOf(askOn))}.`;
  const withheld =
    isWithheld &&
    `${BRAND_NAME} won’t quote this one or give it to a model. If it is weighing on you, you can say it in the chat, or use “Get help now”.`;
  return [`Kept on ${dayName(at)}.`, asking, withheld].filter(Boolean).join(' ');
}

function Whereabouts(): JSX.Element {
  const { remote, isOn } = useStore(remoteStore);
  return (
    <p className="small">
      {isOn && remote?.sharesNotes
        ? `Those that bear on a conversation are sent to ${hostOf(remote.baseUrl)}, as you agreed.`
        : 'They stay on this device.'}{' '}
      Deleting a note does not change the conversation that it came from.
    </p>
  );
}

export default function Notes(): JSX.Element | null {
  const { notes } = useStore(notesStore);
  const [open, setOpen] = useState<Pick<Note, 'id' | 'text'>>();
  if (!notes) return null;
  return (
    <>
      <p className="lead">Only what you have asked it to keep, in your own words.</p>
      <button
        className="solid"
        onClick={() => {
          setOpen({ id: crypto.randomUUID(), text: '' });
        }}
      >
        Add a note
      </button>
      {notes.length === 0 ? (
        <Empty icon="keep" title="Nothing yet">
          <p>
            Your name, your people, what is going on. Add one here, or keep any message in the chat.
          </p>
        </Empty>
      ) : (
        <>
          <ul className="group notes" aria-label="Notes">
            {notes.toReversed().map((note) => (
              <li key={note.id}>
                <button
                  aria-haspopup="dialog"
                  onClick={() => {
                    setOpen(note);
                  }}
                >
                  <span className="words">
                    <span className="note" dir="auto">
                      {note.text}
                    </span>{' '}
                    <span className="small">{detailOf(note)}</span>
                  </span>
                  <Icon name="edit" />
                </button>
              </li>
            ))}
          </ul>
          <Whereabouts />
        </>
      )}
      {open && (
        <NoteForm
          note={open}
          isStored={open.text !== ''}
          onClose={() => {
            setOpen(undefined);
          }}
        />
      )}
    </>
  );
}
