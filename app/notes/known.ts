/** The notes in this tab, kept up with storage, and as the engine takes them. */
import { createStore } from 'zustand/vanilla';
import { client } from '../chat/models';
import { daysBetween, formatter } from '../ui/when';
import { storedNotes, type Note } from './stored';

/** Oldest first. Undefined until storage has been read, and always in the widget. */
export const notesStore = createStore<{ notes: Note[] | undefined }>(() => ({ notes: undefined }));

export const dayName = formatter({ day: 'numeric', month: 'long' });

const RELATIVE_DAY = /\b(?:tomorrow|tonight|next \w+|this week\w*|\w+day)\b/i;

export const nameNoteIn = (notes: Note[] = []): Note | undefined =>
  notes.findLast(({ name }) => name);

/** One that has just been asked about counts as the newest, since the answer may not name it. */
export function notesForEngine(): string[] {
  const latest = ({ at, askedAt = 0 }: Note): number => Math.max(at, askedAt);
  return (notesStore.getState().notes ?? [])
    .filter(({ isWithheld }) => !isWithheld)
    .sort((a, b) => latest(a) - latest(b))
    .map(({ text, at }) =>
      // "Tomorrow" in an old note would mislead.
      RELATIVE_DAY.test(text) && daysBetween(at, Date.now()) > 0
        ? `${text} (written on ${dayName(at)})`
        : text,
    );
}

let reads = 0;

export async function readNotes(): Promise<void> {
  const own = ++reads;
  const notes = (await storedNotes.list()).sort((a, b) => a.at - b.at);
  if (own === reads) notesStore.setState({ notes });
}

export function followNotes(): void {
  notesStore.subscribe(({ notes = [] }, before) => {
    const isGone = (old: Note): boolean => !notes.some(({ text }) => text === old.text);
    // The listener's stored memory was computed from the old words.
    if (before.notes?.some(isGone)) client.call({ type: 'forget' }).catch(() => undefined);
  });
  storedNotes.watch(() => void readNotes());
  void readNotes();
}
