/** Looks back over some days: how they compare with others, and the words that stand for them. */
import type { Word } from '../../common/families';
import { groupBy, levelOfDays, levelOfEntry, type Day, type Entry } from './entries';
import { mentions } from './patterns/subjects';

/** A change is spoken of only with this many days on each side, and this great a difference. */
const CHANGE_DAYS = 3;
const CHANGE_LEVEL = 0.5;
/** A shorter message, such as "yes, very", says nothing on its own. */
const QUOTED_WORDS = 4;

export function change(days: Day[], before: Day[]): string | undefined {
  if (Math.min(days.length, before.length) < CHANGE_DAYS) return undefined;
  const difference = levelOfDays(days) - levelOfDays(before);
  if (Math.abs(difference) < CHANGE_LEVEL) return 'much like';
  return difference > 0 ? 'lighter than' : 'heavier than';
}

const largestFirst = <Key>(counts: [Key, number][]): [Key, number][] =>
  counts.sort(([, a], [, b]) => b - a);

/** Each word with the number of days that had it. */
export function commonestWords(days: Day[]): [Word, number][] {
  const daily = days.flatMap(({ counted }) => [...new Set(counted.flatMap(({ words }) => words))]);
  const felt = daily.filter((word) => word !== 'neutral');
  return largestFirst([...groupBy(felt, (word) => word)].map(([word, all]) => [word, all.length]));
}

/** Each subject that came up on more than one day, with the number of them. */
export function commonestSubjects(days: Day[]): [string, number][] {
  const subjects = [...mentions(days.flatMap(({ entries }) => entries))];
  return largestFirst(
    subjects.map(([name, entries]) => [name, new Set(entries.map(({ day }) => day)).size]),
  ).filter(([, count]) => count > 1);
}

/** The person's words that best stand for a day: a note before a message, and one in its mood. */
export function quoteFor({ entries, level }: Day): Entry | undefined {
  const fit = (entry: Entry): number =>
    (entry.checkIn ? 10 : 0) + Math.sign(level) * levelOfEntry(entry);
  return entries
    .filter(({ isListable }) => isListable)
    .filter(({ text, checkIn }) => (checkIn ? text : text.split(/\s+/).length >= QUOTED_WORDS))
    .sort((a, b) => fit(b) - fit(a))[0];
}

/** The best day, if one was good, and the hardest, if one was hard. */
export function extremes(days: Day[]): { best: Day | undefined; hardest: Day | undefined } {
  const [best, hardest] = [1, -1].map((side) => {
    const [first, second] = days.toSorted((a, b) => side * (b.level - a.level));
    const standsAlone = first && second && first.level !== second.level;
    return standsAlone && side * first.level > 0 ? first : undefined;
  });
  return { best, hardest };
}
