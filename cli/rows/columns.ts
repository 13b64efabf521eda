/** Decides which cells of a row are read, and tells the user of every column that is not. */
import { InputError } from '../../common/errors';
import { SHIPPED_PROTOCOL } from '../../safety/protocol';
import { understand } from '../../safety/understand';
import { lengthProblem } from '../../common/conversation';

/** In JSON, `column` is a path such as `message.text`, and the items of a list share theirs. */
export interface Cell {
  column: string;
  text: string;
}

const TEXT_NAME =
  /(?:^|\.)(?:texts?|messages?|comments?|content|body|utterance|sentence|review|feedback|responses?|answer|tweet|post|notes?|entry)$/i;

export const isTextName = (name: string): boolean => TEXT_NAME.test(name.trim());
export const isNamed = (name: string, wanted: string): boolean =>
  name.trim().toLowerCase() === wanted.trim().toLowerCase();
export const wordsIn = (text: string): string[] =>
  text.split(/\s+/).filter((word) => /\p{L}/u.test(word));
export const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');

/** By the rules alone, which is quick enough to run on every cell. */
export const showsRisk = (text: string): boolean =>
  /\p{L}{3}/u.test(text) &&
  !lengthProblem(text) &&
  understand(text, undefined, {}, SHIPPED_PROTOCOL).level !== 'none';

/** Whether a cell is something said, and not a name, a label or a date. */
export function isText(text: string): boolean {
  const words = wordsIn(text);
  const isName = words.length < 4 && words.every((word) => /^\p{Lu}/u.test(word));
  return (words.length >= 3 && !isName) || showsRisk(text);
}

/** `wanted` is a name, or a number from 1. */
export function columnNamed(names: string[], wanted: string): string {
  const found =
    names.find((name) => name === wanted) ??
    names.find((name) => isNamed(name, wanted)) ??
    names[Number(wanted) - 1];
  if (found !== undefined) return found;
  throw new InputError(`There is no column "${wanted}". The columns are: ${names.join(', ')}.`);
}

/** Under a question, an answer that nobody else gave is in a person's own words, however short. */
const isOpenQuestion = (name: string, texts: string[]): boolean =>
  name.includes('?') &&
  texts.some((text) => wordsIn(text).length > 0 && texts.indexOf(text) === texts.lastIndexOf(text));

/** Every column that holds text: first those with a name such as "text", then the wordiest. */
export function textColumns(names: string[], sample: Cell[]): string[] {
  const found = names
    .map((name) => {
      const texts = sample.filter(({ column }) => column === name).map(({ text }) => text);
      return { name, texts, words: wordsIn(texts.join(' ')).length };
    })
    .filter(
      ({ name, texts, words }) =>
        (isTextName(name) && words > 0) || isOpenQuestion(name, texts) || texts.some(isText),
    )
    .sort((a, b) => Number(isTextName(b.name)) - Number(isTextName(a.name)) || b.words - a.words);
  if (found.length > 0) return found.map(({ name }) => name);
  if (names.length === 1) return names;
  if (sample.length === 0) throw new InputError('There is a header, and no row under it.');
  throw new InputError(
    `No column seems to hold text. Name one with --column: ${names.join(', ')}.`,
  );
}

export class Columns {
  readonly chosen: string[];
  readonly gold: string | undefined;
  private readonly areNamed: boolean;
  private readonly reported = new Set<string>();

  constructor(
    private readonly names: string[],
    sample: Cell[],
    { column, gold }: { column?: string[]; gold?: string },
  ) {
    this.gold = gold === undefined ? undefined : columnNamed(names, gold);
    this.areNamed = column !== undefined;
    const candidates = names.filter((name) => name !== this.gold);
    this.chosen = column
      ? [...new Set(column.map((wanted) => columnNamed(names, wanted)))]
      : textColumns(candidates, sample);
  }

  get description(): string {
    const unread = this.names.filter((name) => name !== this.gold && !this.chosen.includes(name));
    const others = unread.length > 0 ? `, and not ${quoted(unread)} (see --column)` : '';
    return `Reading ${quoted(this.chosen)}${others}.`;
  }

  /** The chosen cells. Text that turns up in another column is read too, unless the user chose. */
  toRead(line: number, cells: Cell[]): Cell[] {
    const stray = cells.filter(
      ({ column, text }) => column !== this.gold && !this.chosen.includes(column) && isText(text),
    );
    for (const { column } of stray) {
      if (this.reported.has(column)) continue;
      this.reported.add(column);
      const outcome = this.areNamed ? 'which is not read: add a --column for it' : 'which is read';
      console.error(`Line ${line} has text in "${column}" too, ${outcome}.`);
    }
    const chosen = this.chosen.flatMap((name) => cells.filter(({ column }) => column === name));
    return this.areNamed ? chosen : [...chosen, ...stray];
  }
}
