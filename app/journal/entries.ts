/** What the journal is made of: entries, which are check-ins and messages, and the days that they add up to. */
import { sum } from '../../common/arrays';
import { FAMILIES, familyOf, levelOf, type Family, type Word } from '../../common/families';
import { shownFeelings } from '../chat/views/shown-feelings';
import { isListable } from '../storage/listable';
import type { Turn } from '../storage/records';
import type { CheckIn } from './check-ins';
import { localTime, type Period } from './dates';

export interface Entry {
  id: string;
  day: string;
  time: string | undefined;
  /** One or two. A message with no clear feeling is neutral. */
  words: Word[];
  isGuess: boolean;
  /** The note, or the message. */
  text: string;
  /** Whether the gate has let the text by, so that it may be quoted. */
  isListable: boolean;
  checkIn?: CheckIn;
  turn?: Turn;
}

/** A turn that the crisis protocol answered has no feeling, and is no entry. */
export function entryOfTurn(turn: Turn): Entry | undefined {
  const { id, sentAt, utcOffset, content, corrected, feelings } = turn;
  const words = corrected ?? (feelings && shownFeelings(feelings));
  if (!words) return undefined;
  const [day = '', time] = localTime(sentAt, utcOffset).split(' ');
  return {
    id,
    day,
    time,
    words: words.length > 0 ? words : ['neutral'],
    isGuess: !corrected,
    text: content,
    isListable: isListable(turn),
    turn,
  };
}

export function entryOfCheckIn(checkIn: CheckIn): Entry {
  const { id, day, time, feeling, note: text = '', verdict } = checkIn;
  const isPassed = verdict === 'passed';
  return { id, day, time, words: [feeling], isGuess: false, text, isListable: isPassed, checkIn };
}

export const mean = (values: number[]): number => sum(values) / values.length;
export const levelOfEntry = ({ words }: Entry): number => mean(words.map(levelOf));

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items)
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

export interface Share {
  family: Family;
  amount: number;
}

/** The families that are there, from hard to good. */
function sharesBy(amountOf: (family: Family) => number): Share[] {
  return FAMILIES.map((family) => ({ family, amount: amountOf(family) })).filter(
    ({ amount }) => amount > 0,
  );
}

/** The amounts sum to 1. */
export function mixOf(entries: Entry[]): Share[] {
  return sharesBy((family) =>
    mean(entries.map(({ words }) => mean(words.map((word) => Number(familyOf(word) === family))))),
  );
}

/** The amounts are days. */
export const daysByFamily = (days: Day[]): Share[] =>
  sharesBy((family) => days.filter((day) => day.family === family).length);

export interface Day {
  day: string;
  /** All of them, in order. */
  entries: Entry[];
  /** Those that make the day what it is: with a check-in, no guess does. */
  counted: Entry[];
  family: Family;
  /** From -2 to 2. */
  level: number;
}

/** Much of any talk is "yes" and "thanks", so a day is in between only if over this share of it is. */
const MOSTLY = 0.7;

/** Of two that tie, the one on the side that the day leans to, and then the later one. */
function mainFamily(counted: Entry[], level: number): Family {
  const amounts = new Map(mixOf(counted).map(({ family, amount }) => [family, amount]));
  const isPlain = (amounts.get('In between') ?? 0) > MOSTLY;
  const words = counted.flatMap((entry) => entry.words).filter((word) => levelOf(word) !== 0);
  const leaning = words.filter((word) => levelOf(word) * level >= 0).map(familyOf);
  const amountOf = (family: Family): number => amounts.get(family) ?? 0;
  if (isPlain || leaning.length === 0) return 'In between';
  return leaning.reduce((best, family) => (amountOf(family) >= amountOf(best) ? family : best));
}

/** The days that have entries, in order. */
export function daysOf(entries: Entry[]): Day[] {
  const when = ({ day, time = '24:00' }: Entry): string => day + time;
  const inOrder = entries.toSorted((a, b) => Number(when(a) > when(b)) - Number(when(a) < when(b)));
  return [...groupBy(inOrder, ({ day }) => day)].map(([day, own]) => {
    const hasCheckIn = own.some(({ checkIn }) => checkIn);
    const counted = hasCheckIn ? own.filter(({ isGuess }) => !isGuess) : own;
    const level = mean(counted.map(levelOfEntry));
    return { day, entries: own, counted, family: mainFamily(counted, level), level };
  });
}

export const within = (days: Day[], { first, last }: Period): Day[] =>
  days.filter(({ day }) => day >= first && day <= last);

/** Each day counts the same, however much was said on it. */
export const levelOfDays = (days: Day[]): number => mean(days.map(({ level }) => level));
