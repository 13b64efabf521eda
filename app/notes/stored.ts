/** The notes, as they are stored. `docs/formats.md` describes them. */
import * as z from 'zod/mini';
import { collection } from '../storage/collections';

export const MAX_NOTE_CHARACTERS = 280;
export const MAX_NOTES = 100;

const time = z.number().check(z.minimum(0), z.maximum(8e15));

const noteSchema = z.object({
  /** A note that was kept from a message has its turn's id. */
  id: z.string(),
  /** A character may take two of a string's units. */
  text: z.string().check(z.minLength(1), z.maxLength(2 * MAX_NOTE_CHARACTERS)),
  /** When its words were written. */
  at: time,
  /** The person's name, if it gives that. */
  name: z.optional(z.string()),
  /** The day from which to ask about it, in the person's own time zone. */
  askOn: z.optional(z.iso.date()),
  askedAt: z.optional(time),
  /** Set if the gate keeps it from every writer. */
  isWithheld: z.optional(z.boolean()),
});

export type Note = z.infer<typeof noteSchema>;

export const storedNotes = collection('notes', noteSchema);
