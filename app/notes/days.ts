/** The days on which Attune is to ask about a note, written as in "2026-03-09". */
import type { Note } from './stored';

/** The day that is some days on from a time, in the person's own time zone. */
export function dayAfter(at: number, days = 0): string {
  const date = new Date(at);
  const day = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + days);
  return new Date(day).toISOString().slice(0, 10);
}

export const noonOf = (day: string): number => new Date(`${day}T12:00`).getTime();

export const isDue = ({ askOn, askedAt }: Note, now: number): boolean =>
  askOn !== undefined && askedAt === undefined && askOn <= dayAfter(now);
