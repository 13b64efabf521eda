/** A note's day as an all-day event in an iCalendar file (RFC 5545). It sets no alarm. */
import { BRAND_NAME } from '../ui/Brand';
import { dayAfter, noonOf } from './days';
import type { Note } from './stored';

const LINE_BYTES = 75;

const escaped = (text: string): string => text.replace(/\p{Cc}+/gu, ' ').replace(/[\\;,]/g, '\\$&');

/** A long line goes on after a break and a space, and never in the middle of a character. */
function folded(line: string): string {
  const [encoder, lines] = [new TextEncoder(), [] as string[]];
  let rest = '';
  for (const character of line) {
    if (encoder.encode(rest + character).length > LINE_BYTES) {
      lines.push(rest);
      rest = ' ';
    }
    rest += character;
  }
  return [...lines, rest].join('\r\n');
}

export function calendarOf(
  { id, text }: Pick<Note, 'id' | 'text'>,
  day: string,
  now: Date,
): string {
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Attune//Notes//EN',
    'BEGIN:VEVENT',
    `UID:${escaped(id)}`,
    `DTSTAMP:${now.toISOString().replace(/[-:]|\.\d+/g, '')}`,
    `DTSTART;VALUE=DATE:${day.replaceAll('-', '')}`,
    `DTEND;VALUE=DATE:${dayAfter(noonOf(day), 1).replaceAll('-', '')}`,
    // A title shows on a locked screen, so the person's words go in the description.
    `SUMMARY:A note from ${escaped(BRAND_NAME)}`,
    `DESCRIPTION:${escaped(text)}`,
    'CLASS:PRIVATE',
    'TRANSP:TRANSPARENT',
    'END:VEVENT',
    'END:VCALENDAR',
  ];
  return lines.map((line) => `${folded(line)}\r\n`).join('');
}
