/** Keeps a message as a note, and on the last turn quietly offers to, if it names a person or an event. */
import { useMemo, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { worthKeeping } from '../../companion/noticing';
import { conversationStore } from '../chat/conversation';
import { storageStore } from '../storage/database';
import type { Turn } from '../storage/records';
import { Icon } from '../ui/Icon';
import { noonOf } from './days';
import { saveNote } from './editing';
import { dayName, notesStore } from './known';
import { NoteForm } from './NoteForm';
import type { Note } from './stored';

const NONE: Note[] = [];

/** It must have passed the gate, and be more than a tap. */
const isKeepable = ({ reply, feelings }: Turn): boolean =>
  reply ? reply.source !== 'safety' && reply.activity?.took !== 'answer' : feelings !== undefined;

/** The words that are worth keeping, if any are. "Remember that…" is asking for just this. */
function offerIn({ content, reply }: Turn, notes: Note[]): string | undefined {
  if (reply?.activity?.name === 'keep')
    return (
      /\b(?:remember|mind|note)\W+(?:(?:that|this)\W+)?(\S[^]*?)\??$/i.exec(content)?.[1] ?? content
    );
  if (reply?.activity) return undefined;
  return worthKeeping(
    content,
    notes.map(({ text }) => text),
  );
}

export default function Keep({
  turn,
  isLast,
}: {
  turn: Turn;
  isLast: boolean;
}): JSX.Element | null {
  const notes = useStore(notesStore, (state) => state.notes ?? NONE);
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isStorable = useStore(
    storageStore,
    ({ problem }) => problem !== 'absent' && problem !== 'newer',
  );
  const [form, setForm] = useState<{ isToAsk: boolean }>();
  const kept = notes.find(({ id }) => id === turn.id);
  const offered = useMemo(() => (isLast ? offerIn(turn, notes) : undefined), [isLast, turn, notes]);
  if (isPrivate || !isStorable || !isKeepable(turn)) return null;

  const note = kept ?? { id: turn.id, text: offered ?? turn.content, at: turn.sentAt };
  const open = (isToAsk: boolean): void => {
    setForm({ isToAsk });
  };
  const [isOffered, isPending] = [offered !== undefined && !kept, kept?.askOn && !kept.askedAt];
  return (
    <>
      <button
        className={kept || isOffered ? 'quiet keep' : 'quiet round on-demand'}
        aria-label={kept ? 'Kept' : isOffered ? undefined : 'Keep'}
        title={kept ? 'Change or delete this note' : 'Keep this as a note'}
        data-offered={isOffered || undefined}
        data-kept={kept && true}
        onClick={({ detail: clicks }) => {
          // The second half of a double tap would open what the first has kept.
          if (clicks > 1) return;
          if (kept) open(false);
          // The form says why, as when it is too long, and lets them choose the words.
          else
            saveNote(note).catch(() => {
              open(false);
            });
        }}
      >
        <Icon name="keep" />
        {kept ? 'Kept' : isOffered && 'Keep this?'}
      </button>
      {kept && isLast && (
        <button
          className="quiet keep"
          onClick={({ detail: clicks }) => {
            if (clicks < 2) open(true);
          }}
        >
          {isPending ? `Asking ${dayName(noonOf(kept.askOn ?? ''))}` : 'Ask me about this'}
        </button>
      )}
      {form && (
        <NoteForm
          note={note}
          isStored={kept !== undefined}
          isToAsk={form.isToAsk}
          onClose={() => {
            setForm(undefined);
          }}
        />
      )}
    </>
  );
}
