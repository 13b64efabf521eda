/** The check-ins, as they are stored. `docs/formats.md` describes them. */
import * as z from 'zod/mini';
import { WORDS } from '../../common/families';
import { collection } from '../storage/collections';
import { isDay } from './dates';

export const checkInSchema = z.object({
  id: z.string(),
  /** By the person's own calendar and clock, so that travel moves neither. */
  day: z.string().check(z.refine(isDay)),
  /** Absent on one that was made for an earlier day. */
  time: z.optional(z.string().check(z.regex(/^([01]\d|2[0-3]):[0-5]\d$/))),
  feeling: z.enum(WORDS),
  note: z.optional(z.string()),
  /** What the gate made of the note. Absent until the reader has read it, or a rule has held it. */
  verdict: z.optional(z.enum(['passed', 'held'])),
  /** These three come from Daylio: that it did, the mood's name there, and what was ticked. */
  isImported: z.optional(z.literal(true)),
  moodName: z.optional(z.string()),
  activities: z.optional(z.array(z.string())),
});

export type CheckIn = z.infer<typeof checkInSchema>;

export const storedCheckIns = collection('check-ins', checkInSchema);
