/** Notices a sentence that names a person or a coming event, which may be worth keeping as a note. */
import { anyOf } from '../common/words';
import { wordsOf } from './patterns';
import { nameIn } from './name';
import { subjectsOf } from './subjects';

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const MONTHS =
  'january|february|march|april|may|june|july|august|september|october|november|december';
const NUMBERS: Record<string, number> = {
  a: 1,
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
};

export const RELATION = String.raw`(?:(?:best|little|big|older|younger|new|old) )?(?:mum|mom|mother|dad|father|sister|brother|son|daughter|wife|husband|partner|girlfriend|boyfriend|fianc\S+|ex|friend|mate|boss|manager|colleague|neighbou?r|flatmate|roommate|housemate|cousin|aunt|uncle|niece|nephew|gran|grand\w+|baby|dog|cat|therapist|counsell?or)`;
const NAME = String.raw`\p{Lu}\p{Ll}+\b`;
/** These have a capital, and are nobody's name. */
const NO_NAME = new RegExp(
  `\\b(?:${WEEKDAYS.join('|')}|${MONTHS}|god|christmas|covid|mum|mom|dad)\\b`,
  'gi',
);

const PEOPLE = [
  new RegExp(String.raw`\b[Mm]y ${RELATION},? ${NAME}`, 'u'),
  new RegExp(
    String.raw`(?<!^(?:It|That|This|He|She|There|Here|So|Well|Yeah|Anyway))(?<=${NAME})(?:,| is|['’]s) my ${RELATION}\b`,
    'u',
  ),
  new RegExp(
    String.raw`\b(?:my|our|a) ${RELATION}(?:(?: is|['’]s)? (?:called|named)|['’]?s name is) (?!(?:me|to|and|the|a|in|at|on|up|back|today|yesterday|earlier|last|this|again|about|from|but|so|us|him|her)\b)\p{L}`,
    'iu',
  ),
  new RegExp(
    String.raw`\bmy ${RELATION} (?!(?:who|that|and|just|still|also|always|never|now|then|really|he|she|it|i)\b|\w+ly\b)\p{L}+ (?:is|was|has|said|keeps)\b`,
    'iu',
  ),
  new RegExp(String.raw`\b(?:with|told|asked|miss|rang|texted|met) ${NAME}`, 'u'),
];

const EVENT = anyOf(
  'interview|exams?|test|scan|biopsy|results?|appointment|operation|surgery|funeral|wedding',
  'hearing|court|meeting|review|presentation|deadline|audition|viva|flight|date|party|birthday',
  'anniversary|trip|holiday|move|moving|start|starts|starting|due|married|dentist|doctor|gp|seeing',
);
const PAST = anyOf(`last (?:week|month|${WEEKDAYS.join('|')})|was|were|had|went|did|ago|yesterday`);
const SOME_DAY = anyOf(`next month|in (?:${MONTHS})|on the \\d+(?:st|nd|rd|th)`);

/** In how many days from `now` the day is that some words name. */
function daysUntil(words: string, now: Date): number | undefined {
  const weekday = WEEKDAYS.findIndex((day) => anyOf(day).test(words));
  const [, count = '', unit] = /\bin (\d{1,2}|\w+) (day|week)s?\b/.exec(words) ?? [];
  if (/\bday after tomorrow\b/.test(words)) return 2;
  if (/\b(?:tomorrow|tmrw|tomoz)\b/.test(words)) return 1;
  if (weekday >= 0) return (weekday - now.getDay() + 7) % 7 || 7;
  if (unit && (NUMBERS[count] ?? Number(count)))
    return (NUMBERS[count] ?? Number(count)) * (unit === 'week' ? 7 : 1);
  if (/\b(?:this|the) weekend\b/.test(words)) return (7 - now.getDay()) % 7;
  return /\bnext week\b/.test(words) ? 7 + ((7 - now.getDay()) % 7) : undefined;
}

/** In how many days from `now` the event that a text tells of will be over, if it says. */
export function overIn(text: string, now: Date): number | undefined {
  const days = daysUntil(wordsOf(text), now);
  return days === undefined ? undefined : days + 1;
}

function isNotable(sentence: string): boolean {
  const words = wordsOf(sentence);
  const isDated = SOME_DAY.test(words) || daysUntil(words, new Date(0)) !== undefined;
  const unnamed = sentence.replace(NO_NAME, (word) => word.toLowerCase());
  return (
    nameIn(sentence) !== undefined ||
    (isDated && EVENT.test(words) && !PAST.test(words)) ||
    PEOPLE.some((pattern) => pattern.test(unnamed))
  );
}

/** The first sentence that is worth keeping, unless the notes have its people and events already. */
export function worthKeeping(text: string, notes: string[]): string | undefined {
  const known = new Set(notes.flatMap((note) => [...subjectsOf(note)]));
  const isNews = (sentence: string): boolean => {
    const named = [...sentence.matchAll(new RegExp(`(?<!^)\\b${NAME}`, 'gu'))].join(' ');
    const subjects = [...subjectsOf(EVENT.test(wordsOf(sentence)) || !named ? sentence : named)];
    return subjects.some((subject) => !known.has(subject));
  };
  return text
    .split(/(?<=[.!?])(?<!\b(?:Dr|Mr|Mrs|Ms)\.)\s+|\n+/)
    .map((sentence) => sentence.trim())
    .find((sentence) => isNotable(sentence) && isNews(sentence));
}
