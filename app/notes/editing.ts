/** Keeping, changing and deleting notes. The gate reads each one's words first. */
import pLimit from 'p-limit';
import { InputError } from '../../common/errors';
import { nameIn } from '../../companion/name';
import { gateByRules } from '../chat/gate';
import { setting } from '../chat/messages';
import { client, readerStore } from '../chat/models';
import { BRAND_NAME } from '../ui/Brand';
import { offerUndo } from '../ui/undo';
import { nameNoteIn, notesStore, readNotes } from './known';
import { MAX_NOTE_CHARACTERS, MAX_NOTES, storedNotes, type Note } from './stored';

export const MAX_NAME_CHARACTERS = 40;

/** Each change starts from the result of the last, so that a double tap keeps one note. */
const inOrder = pLimit(1);

const current = (): Note[] => notesStore.getState().notes ?? [];

export const onOneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Why these words can't be a note, if they can't. */
export function noteProblem(text: string): string | undefined {
  const { length } = Array.from(onOneLine(text));
  if (length === 0) return 'Write a few words first.';
  if (length <= MAX_NOTE_CHARACTERS) return undefined;
  return `A note may have ${MAX_NOTE_CHARACTERS} characters, and this has ${length}. Keep the part that matters.`;
}

/** Until the reader has loaded, the rules alone decide. The engine screens every note again anyway. */
async function isWithheld(content: string): Promise<boolean> {
  if (gateByRules([{ role: 'user', content }], setting())) return true;
  if (!readerStore.getState().isReady) return false;
  return client.call({ type: 'screen-note', text: content }).catch(() => false);
}

async function put(note: Note): Promise<Note> {
  await storedNotes.put(note);
  await readNotes();
  return note;
}

type Change = Pick<Note, 'id' | 'text' | 'askOn' | 'name'> & { at?: number };

export function saveNote({ id, text: typed, askOn, name, at = Date.now() }: Change): Promise<Note> {
  return inOrder(async () => {
    const before = current().find((note) => note.id === id);
    const isFull = !before && current().length >= MAX_NOTES;
    const problem = isFull
      ? `${BRAND_NAME} keeps at most ${MAX_NOTES} notes. Delete one to make room.`
      : noteProblem(typed);
    if (problem) throw new InputError(problem);
    const text = onOneLine(typed);
    const words =
      before?.text === text
        ? before
        : { text, at, name: name ?? nameIn(text), isWithheld: await isWithheld(text) };
    const askedAt = askOn === before?.askOn ? before?.askedAt : undefined;
    return put({ ...words, id, askOn, askedAt });
  });
}

/** It goes by what is stored, so that a note which another tab has deleted does not come back. */
export function markAsked(id: string): Promise<void> {
  return inOrder(async () => {
    const note = (await storedNotes.list()).find((each) => each.id === id);
    if (note && note.askedAt === undefined) await put({ ...note, askedAt: Date.now() });
  });
}

async function remove({ id }: Note): Promise<void> {
  if (!(await storedNotes.delete(id)))
    throw new InputError('This browser would not delete the note.');
  await readNotes();
}

export function deleteNote(id: string): Promise<void> {
  return inOrder(async () => {
    const note = current().find((each) => each.id === id);
    if (!note) return;
    await remove(note);
    offerUndo({ text: 'Note deleted.', undo: () => inOrder(() => put(note)) });
  });
}

/** The name is a note like any other. One that says more than the name is never written over. */
export async function setName(typed: string): Promise<void> {
  const name = onOneLine(typed);
  const note = await inOrder(() => nameNoteIn(current()));
  if (name === (note?.name ?? '')) return;
  const isBare = note?.text === `My name is ${note?.name ?? ''}`;
  if (name)
    await saveNote({
      id: isBare ? note.id : crypto.randomUUID(),
      text: `My name is ${name}`,
      name,
    });
  else if (note) await (isBare ? inOrder(() => remove(note)) : deleteNote(note.id));
}
