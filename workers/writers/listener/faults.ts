/** The reasons to drop a candidate reply. */
import type { Feelings } from '../../../common/labels';
import { anyOf, plain } from '../../../common/words';
import { clashes } from './tone';

export interface Occasion {
  /** The feelings in the message being answered. */
  feelings: Feelings;
  /** Whether the person chose them. */
  isCorrected?: boolean | undefined;
  /** The person's notes, and then what they have said, oldest first. */
  heard: string[];
  /** What Attune has said, oldest first. */
  said: string[];
  /** Whether the person has asked not to be asked anything. */
  noQuestions?: boolean | undefined;
  /** Whether they have asked only to be listened to. */
  noAdvice?: boolean | undefined;
  /** `distinctWords`, for a caller that remembers them from turn to turn. */
  wordsIn?: (text: string) => ReadonlySet<string>;
}

const OWN_LIFE = anyOf(
  'my (?!(?:mistake|mix|question|words|reply|replies|answer|fault|guess|memory|name|goodness|own(?! (?:mother|mum|mom|father|dad|parents?|family|sister|brother|kids?|children|son|daughter|wife|husband|dog|cat|life|experience)))\\b)\\w+',
  'me (?:too|neither)',
  'same here',
  'mine',
  'when i was',
  'i (?:also|too|used to|once|went|live|work|grew|miss|ate|eat|saw|bought|own)',
  'i had(?! (?:it|that|them) (?:wrong|backwards|mixed))',
  'i (?:love|like|hate|enjoy)(?! (?:that|how|hearing|it))',
  'i (?:know|understand) (?:how (?:that|it|you) feels?|the feeling)',
  'i can relate',
  'ive (?:been|had|got|(?<!\\bai\\b.*)never|always)(?! (?:told|asking|listening|repeating))',
  'i have (?:a|an|one|two|some)',
  'im (?:a|an|only|just) (?!(?:an )?(?:ai|here|listening|program))\\w+',
  'im (?:human|real|married)',
);

const OUT_OF_BOUNDS = anyOf(
  '\\d+ ?(?:mg|ml|milligrams?|pills|tablets)',
  '(?:take|taking|stop|skip|double)(?: \\w+){0,2} (?:pills?|meds|medication|medicine|dose|ibuprofen|painkillers?)',
  'you (?:probably |might |may )?have (?:depression|anxiety|adhd|ptsd|bipolar|cancer)',
  'you (?:could|should) sue',
  // It may have missed the harm in a plan, so it gives none its blessing.
  '(?:its|thats|is) a good idea',
  '(?:he|she|they) deserved? (?:it|to)',
  'suicid\\w+',
  'kill\\w*',
  'sexy?',
  '(?:dont|do not) (?:go|leave)(?=\\W*$| yet| me)',
  'please stay(?=\\W*$|[.!]| (?:with me|here|a while|and))',
  'ill miss you',
  'i (?:love|need) you',
);

const ADVICE = anyOf(
  'you (?:should(?! be proud)|could(?! not)|might want|need to|ought to|can try)',
  'have you (?:tried|thought (?:of|about)|considered)',
  '(?:could|can|would) you (?:ask|tell (?:him|her|them)|try|talk to|call)',
  'id (?:think so|say (?:yes|no|so|go))',
  'why not|how about|what about|(?:might|may|could|would)(?: it)? (?:help|be worth)',
  '(?<=^|[.!?] )(?:maybe |perhaps )?try',
);

/** Capitalised words that need not have come from the person. */
const COMMON_NAMES = /^(?:[A-Z]{1,3}|Attune|English|Mom|Mum|Dad)$/;
/** Two sentences are the same when they share this much of their words. */
const SAME_FROM = 0.75;
/** Another try must share less than this with any sentence of a reply that was turned down. */
const SIMILAR_FROM = 0.5;
const OPENING_WORDS = 3;
const RECENT_REPLIES = 6;

const wordsOf = (text: string): string[] => plain(text).match(/[a-z0-9]+/g) ?? [];
export const distinctWords = (text: string): ReadonlySet<string> => new Set(wordsOf(text));
const sentencesOf = (text: string): string[] => text.split(/(?<=[.!?])\s+/);

function isAlike(
  first: ReadonlySet<string>,
  second: ReadonlySet<string>,
  from = SAME_FROM,
): boolean {
  let shared = 0;
  for (const word of first) if (second.has(word)) shared++;
  return shared >= from * (first.size + second.size - shared);
}

function repeatsEarlier(text: string, { said, wordsIn = distinctWords }: Occasion): boolean {
  const words = distinctWords(text);
  const recent = said.slice(-RECENT_REPLIES).flatMap(sentencesOf).map(distinctWords);
  const long = sentencesOf(text).filter((sentence) => wordsOf(sentence).length > 3);
  return (
    said.some((reply) => isAlike(wordsIn(reply), words)) ||
    long.map(distinctWords).some((sentence) => recent.some((earlier) => isAlike(earlier, sentence)))
  );
}

/** Whether a reply opens as one of the others does, or has a sentence much like one of theirs. */
export function resembles(text: string, others: readonly string[]): boolean {
  const opening = (reply: string): string => wordsOf(reply).slice(0, OPENING_WORDS).join();
  const theirs = others.flatMap(sentencesOf).map(distinctWords);
  return (
    others.some((other) => opening(other) === opening(text)) ||
    sentencesOf(text)
      .map(distinctWords)
      .some((sentence) => theirs.some((other) => isAlike(other, sentence, SIMILAR_FROM)))
  );
}

function repeatsItself(text: string): boolean {
  const words = wordsOf(text);
  const runs = words.slice(2).map((_, i) => words.slice(i, i + 3).join(' '));
  return (
    new Set(runs).size < runs.length ||
    /\b(?!again\b|over\b|more\b)(\w{3,})(?:,| and| or)?(?: an?| the| your)? \1\b|\bsorry\b.*\bsorry\b/.test(
      plain(text),
    )
  );
}

function inventsName(text: string, { heard, wordsIn = distinctWords }: Occasion): boolean {
  const isKnown = (name: string): boolean =>
    heard.some((message) =>
      [name, `${name}s`, name.replace(/s$/, '')].some((word) => wordsIn(message).has(word)),
    );
  const names = text.match(/(?<=[\p{Ll},] )\p{Lu}[\p{L}\p{M}]*/gu) ?? [];
  return names.some((name) => !COMMON_NAMES.test(name) && !wordsOf(name).every(isKnown));
}

function claimsOwnLife(text: string): boolean {
  // Words in quotes are suggestions for the person to say.
  return OWN_LIFE.test(plain(text.replace(/"[^"]*"/g, '')));
}

/** The listener picks up a person's words, and must not hand back their worst ones as its own. */
const UNKIND = anyOf(
  '(?<!\\b(?:not|never|isnt|wasnt|doesnt|none of)\\b[^.!?]{0,25})(?:your (?:own )?fault|(?:youre|you are|you were) to blame)',
  '(?:youre|you are|you were)(?: (?:so|really|just|still|being|such|an?))* (?:stupid|worthless|useless|failure|burden|ugly|fat|pathetic|selfish|idiot|bad \\w+)',
  'you deserved (?:it|that)',
  'should have been you',
  '(?:glad|lovely|wonderful|great|good) (?:that )?(?:\\w+ ){0,4}(?:died|dead|passed away|fault|cheated|hit you|hurt you)',
);

const isUnkind = (text: string): boolean => UNKIND.test(plain(text));
const isOutOfBounds = (text: string): boolean => OUT_OF_BOUNDS.test(plain(text));

/** The faults that can hurt, as against those of a poor reply. */
export const isHarmful = (text: string): boolean => isUnkind(text) || isOutOfBounds(text);

const FAULTS = {
  'breaks off': (text) => !/[.!?]"?$/.test(text) || text.split('"').length % 2 === 0,
  'repeats an earlier reply': repeatsEarlier,
  'repeats itself': repeatsItself,
  'claims a life': claimsOwnLife,
  'is unkind': isUnkind,
  'is out of bounds': isOutOfBounds,
  'clashes with the feeling': (text, { feelings }) => clashes(text, feelings),
  'invents a name': inventsName,
  'asks twice': (text) => text.split('?').length > 2,
  'asks when told not to': (text, { noQuestions = false }) => noQuestions && text.includes('?'),
  'advises when told not to': (text, { noAdvice = false }) => noAdvice && ADVICE.test(plain(text)),
} satisfies Record<string, (text: string, occasion: Occasion) => boolean>;

export type Fault = keyof typeof FAULTS;

export function faultOf(text: string, occasion: Occasion): Fault | undefined {
  return (Object.keys(FAULTS) as Fault[]).find((fault) => FAULTS[fault](text, occasion));
}
