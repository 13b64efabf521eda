/** Which of a person's notes a writer is given. */
import type { Message } from '../common/conversation';
import { nameIn } from './name';
import { subjectsOf } from './subjects';

/** A writer is given at least this many, so that a short list is always known whole. */
const LEAST_GIVEN = 4;
const MOST_GIVEN = 12;
/** The characters of notes that a listener has room for, however they are written. */
const SURE_TO_FIT = 500;

/**
 * The name, the notes that share a subject with the conversation, latest first, and then the newest,
 * which are last in `notes`. A writer with little room takes the first. Any change in them makes the listener
 * encode its memory again, so a choice of few keeps the order of `notes`.
 */
export function bearingOn(messages: Message[], notes: string[]): string[] {
  const said = messages.filter(({ role }) => role === 'user').map(({ content }) => content);
  const names = notes.filter((note) => nameIn(note)).slice(-1);
  const subjects = new Map(notes.map((note) => [note, [...subjectsOf(note)]]));
  const mentioned = said.flatMap((text) => {
    const own = subjectsOf(text);
    return notes.filter((note) => subjects.get(note)?.some((subject) => own.has(subject)));
  });
  const chosen = new Set([...names, ...[...new Set(mentioned)].slice(1 - MOST_GIVEN).reverse()]);
  for (const note of notes.toReversed()) if (chosen.size < LEAST_GIVEN) chosen.add(note);
  if (chosen.size > LEAST_GIVEN || [...chosen].join().length > SURE_TO_FIT) return [...chosen];
  return [...new Set([...names, ...notes.filter((note) => chosen.has(note))])];
}
