/** Which country's numbers to give. Nothing here makes a request. */
import type { Message, Setting } from '../common/conversation';
import { plain } from '../common/words';
import { countryName } from './lines';

/** What people call a country besides its name. */
const OTHER_NAMES = {
  US: ['us', 'usa', 'u\\.s\\.(?:a\\.)?', 'america', 'states'],
  GB: ['uk', 'u\\.k\\.', 'britain', 'england', 'scotland', 'wales', 'northern ireland'],
  NL: ['holland'],
  NZ: ['nz'],
  AE: ['uae'],
  TR: ['turkey'],
  KR: ['korea'],
  CZ: ['czech republic'],
  HK: ['hong kong'],
};
/** Georgia and Jersey are more often in the United States. The rest are not countries. */
const PASSED_OVER = ['GE', 'JE', 'EU', 'EZ', 'UN', 'QO', 'ZZ', 'XA', 'XB'];

let names: [code: string, pattern: string][] | undefined;

function allNames(): [code: string, pattern: string][] {
  const letters = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  // A former code, such as UK or DD, has the same name as the present one.
  const current = codes.filter((code) => new Intl.Locale(`und-${code}`).region === code);
  return [
    ...Object.entries(OTHER_NAMES).map(([code, list]): [string, string] => [code, list.join('|')]),
    ...current.flatMap((code): [string, string][] => {
      const name = PASSED_OVER.includes(code) ? undefined : countryName(code);
      return name ? [[code, plain(name).replace(/[^\w ]/g, '\\$&')]] : [];
    }),
  ];
}

/** "When I'm in Spain" and "I wish I lived in Spain" say nothing of where the person is. */
const LIVES_IN =
  /(?<!\b(?:when|whenever|if|while|once|until|till|time|wish|like|pretend|dream\w*|imagine) )\b(?:im|i am|we are|i live|we live)(?: (?:actually|currently|now|here|based|living|over))* in (?=(.{2,40}))/g;
/** Where the country is the subject, any naming of one will do, unless it is denied. */
const ANYWHERE = /(?:^|(?<!\bnot )\b(?:in|to|from|its) )(?=(.{2,40}))/g;

/** The code of the country that a person says they are in, whether it has a line or not. */
export function countryStated(text: string, isTheSubject = false): string | undefined {
  if (!isTheSubject && !/\bin\b/i.test(text)) return undefined;
  const words = plain(text);
  const places = [...(isTheSubject ? words.matchAll(ANYWHERE) : []), ...words.matchAll(LIVES_IN)];
  const countries = places.flatMap(([, place = '']) => {
    const found = (names ??= allNames()).find(([, name]) =>
      new RegExp(`^(?:the )?(?:${name})(?!\\w)`).test(place),
    );
    return found?.[0] ?? [];
  });
  return countries.at(-1);
}

export interface Whereabouts {
  /** A country's code, or `ELSEWHERE`. */
  country: string;
  isGuess: boolean;
}

/**
 * A person's own choice stands until they name another country while numbers are being given. With
 * no choice, what they last said counts over the guess.
 */
export function whereabouts(
  messages: Message[],
  { country, countryChosenAt }: Pick<Setting, 'country' | 'countryChosenAt'>,
): Whereabouts {
  for (let index = messages.length - 1; index >= 0; index--) {
    const { role, content, sentAt = Infinity } = messages[index] as Message;
    const place = messages[index - 1]?.place;
    const mayCount = countryChosenAt === undefined || (place && sentAt > countryChosenAt);
    const stated = role === 'user' && mayCount && countryStated(content, isAskedWhere(place));
    if (stated) return { country: stated, isGuess: false };
  }
  return { country, isGuess: countryChosenAt === undefined };
}

export const isAskedWhere = (place: Message['place']): boolean => place?.step === 'which-country';
