/** Finds the people and subjects that entries mention. A word for a feeling is never one. */
import { WORDS } from '../../../common/families';
import { anyOf, plain } from '../../../common/words';
import { WEEKDAYS } from '../dates';
import type { Entry } from '../entries';

/** Each is a name, as in "days with …", and what counts as a mention. */
// prettier-ignore
const COMMON = Object.entries({
  'your boss': 'boss(?:es|s)?|managers?|supervisors?',
  'colleagues': 'colleagues?|co-?workers?|workmates?',
  'your mum': 'mums?|moms?|mam|mummy|mommy|mothers?(?![- ]in[- ]law)',
  'your dad': 'dads?|daddy|fathers?(?![- ]in[- ]law)',
  'your parents': 'parents',
  'your partner': 'partners?|husbands?|wifes?|boyfriends?|girlfriends?|fiancee?s?',
  'your ex': 'my ex',
  'your sister': 'sisters?',
  'your brother': 'brothers?',
  'the children': 'kids|children|sons?|daughters?|toddler|(?:my|the) (?:kid|baby)',
  'family': 'family',
  'friends': 'friends?|mates',
  'your neighbours': 'neighbou?rs?',
  'your landlord': 'landlords?|landlady',
  'the dog': 'dogs?|puppy',
  'the cat': 'cats?|kitten',
  'work': '(?<!(?:nt|not|will|might|would|could|never) )work(?! out)|(?<!good |great )job|the office|shifts?|overtime',
  'meetings': 'meetings|(?:a|the|team|staff) meeting',
  'deadlines': 'deadlines?',
  'studying': 'school|uni|university|college|exams?|essays?|revis(?:ion|ing)|homework|coursework|lectures?|study(?:ing)?',
  'money': 'money|rent|bills|debts?|overdraft|mortgage|loans?',
  'sleep': 'sleep(?:ing)?|slept|insomnia',
  'pain or illness': 'headaches?|migraines?|back ?(?:pain|ache)|flu|fever|unwell|cramps',
  'therapy': 'therapy|therapist|counsell?(?:or|ing)',
  'drinking': 'drank|drunk|hangover|hungover|wine|beers?|vodka|alcohol',
  'running': '(?<!long |school )(?:run|runs|ran|running)(?! (?:out|late|into|away|down|over|low|behind|off|errands|on empty))|jog(?:s|ged|ging)?|parkrun|(?:5|10) ?km?',
  'walking': 'walk(?:s|ed|ing)?(?! (?:out|away|in on|all over|on eggshells))|hik(?:e|es|ed|ing)',
  'the gym': 'gym|workouts?|work(?:ed|ing)? out at',
  'swimming': 'swim(?:s|ming)?|swam',
  'cycling': 'cycl(?:ed|ing)|bike',
  'yoga': 'yoga|pilates',
  'meditating': 'meditat(?:e|ed|ing|ion)',
  'cooking': 'cook(?:ed|ing)?|bak(?:e|ed|ing)',
  'the garden': 'garden(?:ing)?',
  'music': 'music|guitar|piano|choir|gig|concert',
  'reading': 'reading|novel|(?:a|my|good) book',
  'painting or drawing': 'paint(?:ed|ing)|drawing|sketch(?:ed|ing)?',
  'social media': 'social media|instagram|tiktok|facebook|twitter|(?:doom)?scroll(?:ed|ing)',
  'the news': '(?:watch|read)\\w* the news|politics',
  'the commute': 'commut(?:e|ing)|traffic',
}).map(([name, pattern]) => ({ name, pattern: anyOf(pattern) }));

/** Words that follow "my", or have a capital, and name nobody and nothing in particular. */
const VAGUE = new Set<string>([
  ...WORDS,
  ...WEEKDAYS.flatMap((name) => [name.toLowerCase(), `${name.toLowerCase()}s`]),
  ...`january february march april may june july august september october november december attune
  anger anxiety bed best big body brain chest day days depression dear entire evening eyes face fault
  favorite favourite fear feeling feelings first god goodness hands head heart ill ive last life
  little mind mood morning name nerves new next night old only other own part patience problem second
  self sense side stomach stress stuff thing things thoughts time turn usual very way week weekend
  whole worries worst younger older`.split(/\s+/),
]);

const OWNED = /\b(?:my|our) (\p{L}{3,})/gu;
/** A capital in the middle of a sentence. */
const NAME = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;

/** The names and the things of the person's own that the list above lacks, by their plain word. */
function particulars(texts: string[], plainTexts: string[]): Map<string, string> {
  const found = new Map<string, string>();
  const inLowerCase = new Set(texts.flatMap((text) => text.match(/(?<!\p{L})\p{Ll}+/gu) ?? []));
  for (const text of plainTexts)
    for (const [, word = ''] of text.matchAll(OWNED)) found.set(word, `your ${word}`);
  for (const name of new Set(texts.flatMap((text) => text.match(NAME) ?? [])))
    if (!inLowerCase.has(name.toLowerCase())) found.set(plain(name), name);
  const isCovered = (word: string): boolean =>
    VAGUE.has(word) || COMMON.some(({ pattern }) => pattern.test(`my ${word}`));
  return new Map([...found].filter(([word]) => !isCovered(word)));
}

/** The entries that mention each subject. Words that the gate has held are not looked at. */
export function mentions(entries: Entry[]): Map<string, Entry[]> {
  const texts = entries.map(({ text, isListable, checkIn }) =>
    isListable || (checkIn && checkIn.verdict !== 'held') ? text : '',
  );
  const plainTexts = texts.map(plain);
  const own = particulars(texts, plainTexts);
  const bySubject = new Map<string, Entry[]>();
  for (const [index, entry] of entries.entries()) {
    const text = plainTexts[index] ?? '';
    const subjects = new Set([
      ...COMMON.filter(({ pattern }) => pattern.test(text)).map(({ name }) => name),
      ...text
        .split(/\P{L}+/u)
        .flatMap((word) => own.get(word) ?? own.get(word.replace(/s$/, '')) ?? []),
      ...(entry.checkIn?.activities ?? []).map((activity) => activity.toLowerCase()),
    ]);
    for (const subject of subjects)
      if (!bySubject.get(subject)?.push(entry)) bySubject.set(subject, [entry]);
  }
  return bySubject;
}
