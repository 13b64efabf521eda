/** Turns Daylio's entries into check-ins, and brings none in twice. */
import { WORDS, type Word } from '../../../common/families';
import type { CheckIn } from '../check-ins';
import { groupBy } from '../entries';
import type { DaylioEntry } from './read';

/** Daylio's five levels, from the worst. */
export const LEVELS = ['awful', 'bad', 'meh', 'good', 'great'] as const satisfies Word[];

/** The word for a mood's name, where that is plain. The person is asked about any other. */
export function wordFor(mood: string): Word | undefined {
  return mood === 'rad' ? 'great' : WORDS.find((word) => word === mood);
}

/** An entry is known by its day and time, so one that was changed here is not brought back. */
export function notYetHere(entries: DaylioEntry[], here: CheckIn[]): DaylioEntry[] {
  const momentOf = ({ day, time = '' }: Pick<CheckIn, 'day' | 'time'>): string => day + time;
  const imported = groupBy(
    here.filter(({ isImported }) => isImported),
    momentOf,
  );
  const distinct = [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
  return [...groupBy(distinct, momentOf)].flatMap(([moment, same]) => {
    const known = imported.get(moment) ?? [];
    const isHere = ({ mood, note }: DaylioEntry): number =>
      Number(known.some((each) => each.moodName === mood && (each.note ?? '') === note));
    return same.sort((a, b) => isHere(b) - isHere(a)).slice(known.length);
  });
}

export function checkInOf(
  { day, time, mood, activities, note }: DaylioEntry,
  feeling: Word,
): CheckIn {
  return {
    id: crypto.randomUUID(),
    day,
    time,
    feeling,
    note: note || undefined,
    isImported: true,
    moodName: mood,
    activities: activities.length > 0 ? activities : undefined,
  };
}
