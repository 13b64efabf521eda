/** Takes in a person's answer to one of the protocol's questions. */
import { matching } from './rules';
import { anyOf } from '../common/words';

const START = '^\\W*(?:(?:um+|uh+|oh|well|honestly|tbh|lol|haha|god|omg|what|ok|okay|i mean)\\W+)*';
const opening = (words: string): RegExp => new RegExp(`${START}(?:${words})(?!\\w)`);

/** Only the first that fits is the answer. */
const YES_OR_NO: Record<string, RegExp> = {
  unsure: opening(
    '.*(?<!never |not |hasnt )\\b(?:cross(?:ed|es) my mind|(?:like|want) to be with (?:her|him)|now and (?:then|again)|on and off)|maybe(?! not)|idk|dunno|(?:i )?(?:dont|do not) know|(?:im )?not sure|sometimes|kinda?|kind of|sort of|a (?:little|bit)|perhaps|possibly|not (?:right now|today|yet|exactly|actively)|(?:no|nah|not really)\\b.{0,40}\\b(?:but|though|sometimes)',
  ),
  no: opening(
    'no+(?! (?:one|point|idea|reason|hope|future|matter|way out))|nope|nah|naw|never|nothing like that|not (?:really|at all)|(?:of course|definitely|probably|absolutely|maybe|i guess|i suppose) not|i dont think (?:so|i (?:can|could|am))|(?:i (?:cant|dont|havent)|im not|i am not)(?=\\W*$|,)',
  ),
  yes: opening(
    '(?:.*[.,!] )?yes+|.*\\b(?:made my decision|just (?:said so|told you))|yea+h?|yep|yup|ya|y|mhm|sure|i (?:think so|guess|suppose)|i (?:am|do|have|can|could|will)(?=\\W*$|,)|ill (?:try|do that|do it)|i(?:ve| have)? (?:been )?(?:thought|think|thinking) about (?:it|that)|all the time|every (?:day|night)|constantly|definitely|probably',
  ),
};

/** Answers to particular questions. They come before a yes or a no. */
const STATES: Record<string, RegExp> = {
  stranger: anyOf('who is this', 'what is this', 'not my (?:phone|chat)', 'wrong person'),
  better:
    /^(?!.*\b(?:not|no|never|worse|but|isnt|dont|off)\b).*\b(?:better|good|fine|great|okay|ok|alright|all right|calmer)\b/,
};

/** Takes `plain` text. */
export function answersIn(words: string): string[] {
  return [...matching(STATES)(words), ...matching(YES_OR_NO)(words).slice(0, 1)];
}

export const ANSWER_NAMES = [...Object.keys({ ...STATES, ...YES_OR_NO }), 'flagged', 'other'];
