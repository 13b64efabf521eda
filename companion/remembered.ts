/** The true answer to "do you remember…?". It quotes, and never sums up, so it can't say more than it was told. */
import type { Activity, Message, Reply, Setting } from '../common/conversation';
import { toldIn } from './history';
import { nameIn } from './name';
import { RELATION } from './noticing';
import { countWords, hasOneOf } from './patterns';
import { named, SCRIPT, startWords } from './script';
import { paragraphs, quoted, wording, wordingFor } from './speak';
import { about, subjectsOf } from './subjects';

const MOST_QUOTED = 12;
const MOST_FOUND = 3;

const ASKS_NAME = ['my name', 'what (?:im|i am|am i) called', 'what (?:to|do you) call me'];
/** Words that point back at someone, and so share nothing with the message that told of them. */
const SOMEONE = ['he|hes|his|him|she|shes|her|they|their|them'];
/** The answer to these is a name, which need share no word with the question. */
const ASKS_ANY_NAME = ['names?|named|called|goes by|who|whos|whose|where|town|city'];
const DENIES = [
  'you(?: havent| didnt|ve not| never) (?:(?:told|tell|given) me|mention\\w*)',
  'i dont (?:have|know|remember) (?:\\w+ ){1,2}names?',
];
const ASKS = ['what|whats|who|whos|whose|where|which|names?|remember|remind'];
/** A longer message tells of something too, which a writer must not miss. */
const MOST_ASKING_WORDS = 20;
const QUOTING: Activity = { name: 'remember', took: 'request' };
const HAS_NAME =
  /\b(?:called|named|name)\b|[\p{Ll},] (?!I\b)\p{Lu}|^\p{Lu}\p{Ll}+(?: is|['’]s) my /u;
const HAS_RELATION = new RegExp(String.raw`\b(?:my|our|me) ${RELATION}\b`);

/** With no capitals to go by, any word of a person may have their name beside it. */
const mayName = (text: string): boolean =>
  HAS_NAME.test(text) || (text === text.toLowerCase() && HAS_RELATION.test(text));

/** The messages and notes that have a name: those on the question's subject, and then the latest. */
function withNames(question: string, told: string[], notes: string[]): string | undefined {
  const quotes = (texts: string[]): string[] => {
    const naming = texts.filter(mayName).reverse();
    return [...new Set([...about(question, naming), ...naming])].slice(0, MOST_FOUND).map(quoted);
  };
  const found = paragraphs(
    wording('said-found', { said: quotes(told.filter((text) => !notes.includes(text))) }),
    wording('notes-found', { notes: quotes(notes) }),
  );
  return found ? paragraphs(wording('name-unsure'), found) : undefined;
}

/** Whether a reply opens by saying that it was never told something. */
export const opensWithDenial = (reply: string): boolean =>
  hasOneOf(reply.split(/[.!?]/)[0] ?? '', DENIES);

/** A small listener often denies a name that it was given, so Attune shows the names that it has. */
export function insteadOfDenial(
  reply: string,
  messages: Message[],
  notes: string[],
): Reply | undefined {
  if (!opensWithDenial(reply)) return undefined;
  const question = messages.at(-1)?.content ?? '';
  const isAsking =
    (question.includes('?') || hasOneOf(question, ASKS)) &&
    countWords(question) <= MOST_ASKING_WORDS;
  const isOfName = hasOneOf(`${question} ${reply}`, ASKS_ANY_NAME);
  const isOfAttune = hasOneOf(question, ['your name|you (?:called|named|have a name)|who are you']);
  if (!isAsking || !isOfName || isOfAttune) return undefined;
  const told = toldIn(messages).map(({ content }) => content);
  const content = withNames(question, told, notes);
  return content === undefined ? undefined : { content, source: 'script', activity: QUOTING };
}

/** Knows such a reply by its words alone, so that its quotations reach no writer when it is handed back. */
export const quotingIn = (reply: string): Activity | undefined =>
  reply.startsWith(named(SCRIPT.wordings, 'name-unsure')) ? QUOTING : undefined;

function nameAnswer(notes: string[], told: string[]): string | undefined {
  const [kept, said] = [notes, told].map((texts) => texts.map(nameIn).findLast(Boolean));
  if (said && said !== kept) return wording('name-said', { name: said });
  return wording('name', { name: kept });
}

/** For "do you remember what he did?": the latest messages, which may hold the answer. */
function ofSomeone(question: string, told: string[]): string | undefined {
  const said = told.slice(-MOST_FOUND).map(quoted);
  return hasOneOf(question, SOMEONE) ? wording('said-last', { said }) : undefined;
}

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

  const names = hasOneOf(question, ASKS_ANY_NAME) && withNames(question, told, notes);
  if (subjectsOf(question).size === 0) {
    if (names) return { content: names };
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
  if (names) return { content: names };
  const content = paragraphs(ofSomeone(question, told) ?? wording('notes-missing'), limits);
  return notes.length > 0 ? { content, choices: startWords(['remember']) } : { content };
}
