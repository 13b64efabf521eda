/** Which of a person's notes a writer is given, and the true answer to "do you remember…?". */
import type { Message, Reply, Setting } from '../common/conversation';
import { toldIn } from './history';
import { hasOneOf } from './patterns';
import { nameIn } from './name';
import { startWords } from './script';
import { paragraphs, quoted, wording, wordingFor } from './speak';
import { about, subjectsOf } from './subjects';

/** A writer is given at least this many, so that a short list is always known whole. */
const LEAST_GIVEN = 4;
const MOST_GIVEN = 12;
/** The characters of notes that a listener has room for, however they are written. */
const SURE_TO_FIT = 500;
const MOST_QUOTED = 12;
const MOST_FOUND = 3;

const ASKS_NAME = ['my name', 'what (?:im|i am|am i) called', 'what (?:to|do you) call me'];
/** Words that point back at someone, and so share nothing with the message that told of them. */
const SOMEONE = ['he|hes|his|him|she|shes|her|they|their|them'];
const ASKS_ANY_NAME = ['names?|named|called'];
const HAS_NAME = /\b(?:called|named|name)\b|[\p{Ll},] (?!I\b)\p{Lu}/u;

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

function nameAnswer(notes: string[], told: string[]): string | undefined {
  const [kept, said] = [notes, told].map((texts) => texts.map(nameIn).findLast(Boolean));
  if (said && said !== kept) return wording('name-said', { name: said });
  return wording('name', { name: kept });
}

/** For "do you remember his name?": the latest messages that may hold the answer. */
function ofSomeone(question: string, told: string[]): string | undefined {
  if (!hasOneOf(question, SOMEONE)) return undefined;
  const latest = (texts: string[]): string[] => texts.slice(-MOST_FOUND).map(quoted);
  const naming = hasOneOf(question, ASKS_ANY_NAME) ? told.filter((t) => HAS_NAME.test(t)) : [];
  return (
    wording('said-found', { said: latest(naming) }) ?? wording('said-last', { said: latest(told) })
  );
}

/** It quotes, and never sums up, so it can't say more than it was told. */
export function remembered(
  question: string,
  messages: Message[],
  notes: string[],
  setting: Setting,
): Pick<Reply, 'content' | 'choices'> {
  const told = toldIn(messages).map(({ content }) => content);
  const limits = wordingFor('notes-limits', setting);
  if (hasOneOf(question, ASKS_NAME))
    return { content: nameAnswer(notes, told) ?? paragraphs(wording('name-unknown'), limits) };

  if (subjectsOf(question).size === 0) {
    const older = notes.length - MOST_QUOTED;
    const all = wording('notes-all', { notes: notes.slice(-MOST_QUOTED).map(quoted) });
    const more = older > 0 && wording('notes-more', { count: String(older) });
    const someone = ofSomeone(question, told);
    if (someone) return { content: paragraphs(someone, all, more) };
    return { content: paragraphs(all ?? wording('notes-none'), more, limits) };
  }
  const quotes = (texts: string[]): string[] =>
    about(question, texts.toReversed()).slice(0, MOST_FOUND).map(quoted);
  const noted = subjectsOf(about(question, notes).join('. '));
  const isCovered = [...subjectsOf(question)].every((subject) => noted.has(subject));
  const found = paragraphs(
    wording(isCovered ? 'notes-found' : 'notes-near', { notes: quotes(notes) }),
    wording('said-found', { said: quotes(told.filter((text) => !notes.includes(text))) }),
  );
  if (found) return { content: found };
  const content = paragraphs(ofSomeone(question, told) ?? wording('notes-missing'), limits);
  return notes.length > 0 ? { content, choices: startWords(['remember']) } : { content };
}
