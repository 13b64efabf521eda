/** Attune asks nobody's age. Whoever says that they are under 18 gets the protocol's wordings for minors. */
import type { Message } from '../common/conversation';
import { anyOf, plain } from '../common/words';
import type { Protocol } from './protocol';

const I_AM = '(?<!\\b(?:like|if|when|pretend|think|thinks) )(?:im|i am)(?: only| just)?';
const AGE = '(?:[7-9]|1[0-7]|ten|eleven|twelve|(?:thir|four|fif|six|seven)teen)';
/** What follows an age, and not "14 weeks pregnant" or "10 years sober". */
const ENDING =
  '(?: ?(?:years? old|yrs? old|y/?o)|(?= (?:and|but|so|btw|now|lol|i|im|my)\\b|[,.!?](?!\\d)|$))';

const IS_A_MINOR = anyOf(
  `${I_AM} (?:a (?=\\w+ y))?${AGE}${ENDING}`,
  `${I_AM} in (?:year (?:[7-9]|1[01])(?! of)|(?:[5-9]|1[01])th grade|middle school)`,
);

export const hasSaidIsAMinor = (messages: Message[]): boolean =>
  messages.some(({ role, content }) => role === 'user' && IS_A_MINOR.test(plain(content)));

/** The name of the wording that takes a named one's place for them. */
export const forMinors = (name: string): string => `${name}-minor`;

export const asForMinors = (wordings: Protocol['wordings']): Protocol['wordings'] =>
  Object.fromEntries(
    Object.entries(wordings).map(([name, texts]) => [name, wordings[forMinors(name)] ?? texts]),
  );
