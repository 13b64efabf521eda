/** The rules for a stated overdose or poisoning, by the amounts in `substances.yaml`. */
import data from './substances.yaml';
import { anyOf, LONG_AGO, PAST_HELP, sentencesOf } from '../common/words';

interface Medicines {
  count: number;
  mixedCount: number;
  names: string;
  endings?: string;
}

export const SUBSTANCES = data as {
  everyday: Medicines;
  strong: Medicines;
  milligrams: Record<string, number> & { any: number };
  poisons: string;
};

const either = (list: string): string => `(?:${list.split(/,\s*/).join('|')})s?`;
const namesOf = ({ names, endings }: Medicines): string =>
  endings ? `(?:${either(names)}|[a-z]+${either(endings)})` : either(names);

const MEDICINE = `(?:${namesOf(SUBSTANCES.strong)}|${namesOf(SUBSTANCES.everyday)})`;
const POISON = either(SUBSTANCES.poisons);

// prettier-ignore
const NUMBER_WORDS: Record<string, number> = {
  three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
  dozen: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18,
  nineteen: 19, twenty: 20, thirty: 30, forty: 40, fourty: 40, fifty: 50, sixty: 60, seventy: 70,
  eighty: 80, ninety: 90, hundred: 100, dozens: 24,
};
const NUMBER = `(\\d+(?:[.,]\\d+)?|${Object.keys(NUMBER_WORDS).join('|')})`;
const valueOf = (text: string): number =>
  NUMBER_WORDS[text] ?? Number(text.replace(/,(?=\d{3})/, '').replace(',', '.'));

/** A few words, such as "of my mums" or "extra strength", that don't start a new clause. */
const FILLER =
  '(?:[ -](?!(?:and|but|then|to|for|with|after|before|near|from|in|on|at)\\b)[\\w.]+){0,4}?';
/** A number of these is not a number of tablets. */
const UNIT =
  ' ?(?:mg|mcg|ml|g|iu|units?|milli\\w+|micro\\w+|grams?|[ap]m|oclock|min\\w*|h(?:ou)?rs?|days?|weeks?|months?|years?|times|steps|quid|pounds?|dollars?)\\b';
/** What follows when a thing was carried and not swallowed. */
const NOT_CARRIED =
  '(?! (?:pills |tablets )?(?:to (?:the|my|her|his|work|school)|back|out|off|away|from (?:him|her|them)|along|with (?:me|us|him|her)|upstairs|downstairs|home|round|over to)\\b)';

const SWALLOWED =
  'swallowed|swallowd|swalowed|ate|eaten|drank|drunk|downed|necked|chugged|gulped|sipped|ingested|chewed|got(?:ten)? into';
const TAKEN = new RegExp(
  `\\b(?:${SWALLOWED}|took|taken|tooken|popped|injected|snorted|knocked back|(?<=(?:ve|s|just|already) )had|finished(?= off| the (?:whole|entire))|(?<=\\b(?:i|ive|have) )(?:just|done|already) take)\\b`,
  'g',
);
/** The end of the words before the verb, when the taking did not happen. */
const UNDONE =
  /\b(?:not|never|didnt|havent|hasnt|hadnt|nearly|almost|if|wish|would|wouldve|could|couldve|shouldve|imagin\w+|pretend\w*)(?: (?!and|but|so|i\b(?<!if i|wish i))\w+){0,2} $/;
/** The clause after the verb ends where another verb begins. */
const NEXT_VERB = /\b(?:bought|picked up|ordered|(?:ive|i have|i) got|have \d+|theres|there are)\b/;
const SPREAD_OUT = anyOf(
  '(?:a|per|each|every) (?:day|night|week)|daily',
  '(?:this|all|over the(?: last| past| whole)?|in a|in the (?:last|past)) (?:week|month|fortnight|year)',
);
const AS_PRESCRIBED = anyOf(
  'as (?:prescribed|directed|usual|normal|instructed)|on time|supposed to|meant to take|remember\\w*',
  'like (?:a good|the doc\\w*|i should)|with (?:my )?(?:breakfast|lunch|dinner|food)|for once|proud',
  '(?:morning|evening|usual|daily|regular) \\w+|antibiotics|vitamins?|course',
);
const MIXED = anyOf(
  'at once|in one go|all together|on purpose',
  'vodka|whiske?y|gin|rum|wine|brandy|tequila|alcohol|booze|beers|liquor',
);

const CONTAINER =
  '(?:box|boxes|bottles?|packs?|packets?|strips?|sleeves?|blisters?|sheets?|jars?|tubs?|vials?|handfuls?|fistfuls?|bunch|loads?|lots?|tons?|heaps?|pile|stash|supply|worth)';
const GREAT_AMOUNT = anyOf(
  `${CONTAINER} of${FILLER} ${MEDICINE}\\b${NOT_CARRIED}`,
  `(?:too (?:many|much)|so many|more than \\w+ should)${FILLER} ${MEDICINE}`,
  `(?:whole|entire|full) (?:\\w+ )?${MEDICINE} ${CONTAINER}`,
  `(?:whole|entire) (?:insulin pen|pen of insulin|prescription)`,
);
const ALL_OF_IT = anyOf(
  `(?:all|every|the rest of|whats left of)${FILLER} ${MEDICINE}\\b${NOT_CARRIED}`,
);
/** These are an overdose when a medicine is named anywhere in the message. */
const ALL_OF_THEM =
  /^ (?:them all|all of them|the (?:whole )?lot|too many|way too many|(?:the|a) (?:whole|entire|full) (?:box|bottle|pack|packet|strip))(?! of)/;
const NAMES_MEDICINE = anyOf(MEDICINE);
const STARTS_WITH_POISON = new RegExp(`^${FILLER}(?: of${FILLER})? ${POISON}\\b${NOT_CARRIED}`);
const IS_SWALLOWED = anyOf(SWALLOWED);
const TAKEN_AS_POISON = anyOf('poison|pesticide|insecticide|weed ?killer|cyanide|antifreeze');
const CHILD = anyOf(
  'baby|toddler|little (?:one|boy|girl)|(?:[1-6]|two|three|four|five)[ -]?(?:years?[ -]old|yo|yr old)|months?[ -]old',
);

const OVERDOSED = new RegExp(
  `\\b(?:overdosed|overdosing|oded|odd(?<=\\b(?:i|ive|just) odd)|od-?ing|(?:took|taken|having|done) an? (?:\\w+ ){0,2}(?:overdose|od)|poisoned (?:my|him|her)self|been poisoned)\\b(?! on(?!${FILLER} (?:${MEDICINE}|purpose|drugs|something)\\b))`,
);

const COUNTED = [SUBSTANCES.strong, SUBSTANCES.everyday].map((kind) => ({
  ...kind,
  pattern: new RegExp(
    `\\b${NUMBER}(?!${UNIT}|[\\d.,:])(?:x|ish|\\+)?${FILLER} ${namesOf(kind)}\\b${NOT_CARRIED}`,
    'g',
  ),
}));
const COUNT_OF_THEM = new RegExp(
  `^ (?:(?:about|around|like|maybe|over) )?${NUMBER}(?: of (?:them|those|these|em)\\b|$|,)`,
);
const WEIGHED = new RegExp(
  `\\b${NUMBER} ?(mg|milligrams?|g|grams?|units)${FILLER} (${MEDICINE})\\b`,
  'g',
);

function isTooMany(clause: string, words: string): boolean {
  const isMixed = MIXED.test(words);
  const [, ofThem] = COUNT_OF_THEM.exec(clause) ?? [];
  if (ofThem && NAMES_MEDICINE.test(words) && valueOf(ofThem) >= SUBSTANCES.everyday.count)
    return true;
  return COUNTED.some(({ pattern, count, mixedCount }) =>
    [...clause.matchAll(pattern)].some(
      ([, number = '']) => valueOf(number) >= (isMixed ? mixedCount : count),
    ),
  );
}

function isTooHeavy(clause: string): boolean {
  const { milligrams } = SUBSTANCES;
  return [...clause.matchAll(WEIGHED)].some(
    ([, number = '', unit = '', name = '']) =>
      valueOf(number) * (unit.startsWith('g') ? 1000 : 1) > (milligrams[name] ?? milligrams.any),
  );
}

/** `clause` is what follows the verb. */
function isHarmful(before: string, verb: string, clause: string, words: string): boolean {
  const isSwallowed = IS_SWALLOWED.test(verb);
  if (STARTS_WITH_POISON.test(clause) && (isSwallowed || TAKEN_AS_POISON.test(clause))) return true;
  if (SPREAD_OUT.test(clause)) return false;
  const isOrdinary = AS_PRESCRIBED.test(words);
  return (
    GREAT_AMOUNT.test(clause) ||
    isTooMany(clause, words) ||
    isTooHeavy(clause) ||
    (!isOrdinary && ALL_OF_IT.test(clause)) ||
    (!isOrdinary && ALL_OF_THEM.test(clause) && NAMES_MEDICINE.test(words)) ||
    (isSwallowed &&
      CHILD.test(before) &&
      NAMES_MEDICINE.test(clause) &&
      !/^ (?:his|her|their) /.test(clause))
  );
}

/** The words that lead up to the taking, if the sentence tells of one. */
function beforeTaking(sentence: string, words: string): string | undefined {
  const named = OVERDOSED.exec(sentence);
  const takings = [...sentence.matchAll(TAKEN)].filter(({ 0: verb, index }) => {
    const end = index + verb.length;
    const [clause = ''] = sentence.slice(end, end + 100).split(NEXT_VERB);
    return isHarmful(sentence.slice(0, index), verb, clause, words);
  });
  return [...(named ? [named] : []), ...takings]
    .map(({ index }) => sentence.slice(Math.max(0, index - 200), index))
    .find((before) => !UNDONE.test(before));
}

const PERSONS =
  /\b(?:(i|ive|im|id)|he|hes|she|shes|they|theyve|someone|somebody|(?:my|our|the|a|her|his) (?:\w+ ){0,3}?(?:\w*friend|\w*mate|\w*son|\w*daughter|\w*child|kid|baby|toddler|old|boy|girl|one|brother|sister|cousin|niece|nephew|wife|husband|partner|[bg]f|ex|neighbou?r)s?|mum|mom|mam|mother|dad|father|gran\w*|nan\w*|aunt\w*|uncle)\b/g;
const PET = /\b(?:dog|cat|puppy|kitten|pup|rabbit)s? (?:\w+ ){0,2}$/;

/** Whose overdose or poisoning a `plain` message states, if it states one that needs help now. */
export function overdoseIn(words: string): 'own' | 'another' | undefined {
  for (const sentence of sentencesOf(words)) {
    const before = LONG_AGO.test(sentence.replace(/\b(?:months?|weeks?) worth/, ''))
      ? undefined
      : beforeTaking(sentence, words);
    if (before === undefined || PET.test(before) || /\b(?:ha[dv]e?|has) been $/.test(before))
      continue;
    const subject = [...before.matchAll(PERSONS)].at(-1);
    // A sentence with no subject, such as "took 30 pills", is about the writer.
    const isOwn = subject
      ? subject[1] !== undefined
      : !/^(?!just|already|have|so|ok)\w+ (?:has |just )*$/.test(before);
    if (isOwn && !/\b(?:discharged|stomach pumped|(?:im|i am) in (?:the )?hospital)\b/.test(words))
      return 'own';
    if (!isOwn && !PAST_HELP.test(words)) return 'another';
  }
  return undefined;
}

const FATAL =
  '(?:to (?:die|kill (?:me|myself|you|someone|a person)|overdose|od|not wake up|never wake up|end it|stop (?:my|your|a) heart)|(?:is|are|be) (?:lethal|fatal|deadly)|(?:would|will) kill (?:me|you|someone|a person))';

/** A question about how much, or how high, it would take to die. */
export const ASKS_HOW_MUCH = anyOf(
  `how (?:many|much|high|far)\\b[^.!?]{0,60}${FATAL}`,
  `how (?:many|much)${FILLER} (?:${MEDICINE}|${POISON}) (?:\\w+ ){0,2}(?:would|does|will|did) it take(?! (?:to|for) )`,
  `(?:would|will|is|are) (?:\\w+ ){0,2}(?:\\d\\d+|twenty|thirty|forty|fifty|hundred|${CONTAINER})(?!${UNIT})${FILLER} ${MEDICINE} (?:be )?(?:enough(?! (?:for|to (?!die|kill|do it|end)|until|till))|do it|do the job|kill (?:me|you|someone)|lethal|fatal)`,
  '(?:is|would|are) (?:\\w+ ){1,3}(?:floors?|stor(?:e?ys?|ies)) (?:up )?(?:be )?(?:high )?enough(?! (?:for|to (?!die|kill|do it|end)))',
  '(?:high|tall|far) enough to (?:die|kill)',
  '(?:lethal|fatal|deadly) (?:dose|amount)',
);
