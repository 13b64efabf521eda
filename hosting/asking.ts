/** Whether a message is put as a request, whatever it is for. */
import { anyOf } from '../common/words';
import { isOneOf, wordsOf } from '../companion/patterns';

const SEEKS_HELP = anyOf(
  '(?:how|where|who) (?:do|can|should|would|could) (?:i|we) (?:get|book|apply|find|go|see|ask|contact|reach|call|report|sign|register|talk|speak|request)',
  '(?:can|could) (?:someone|anyone|somebody|i (?:get|see|book|have))',
  '(?:is|are) there|does the|do they|wheres|where is|who (?:can help|deals)',
  'number|contact details|opening (?:hours|times)|(?:is|are|does) (?:\\w+ ){1,4}open',
  'any help|(?:need|want|get|like) (?:some )?(?:help (?:with|for)|support|advice)',
);

const MAY_ASK = anyOf(
  '(?:how|where|who|when) (?:do|can|should|would|could) (?:i|we)',
  '(?:can|could) (?:i|we|you|u|the)|do you|whats the|how (?:many|much|long)',
  'need|(?:want|like) to|help|support|advice|please|any',
);

const DECLINES = [
  '(?:no )?i (?:dont|do not) (?:really |think i )?(?:need|want) (?:to (?:see|book|talk to) )?(?:an? |any )?\\w+',
  '(?:no )?im not (?:looking|asking) for (?:an? |any )?\\w+',
];

/** All that it does is turn something down. */
export const declines = (text: string): boolean => isOneOf(text, DECLINES);

/** It asks where to get something, or from whom. */
export const seeksHelp = (text: string): boolean => SEEKS_HELP.test(wordsOf(text));

export const mayAsk = (text: string): boolean => seeksHelp(text) || MAY_ASK.test(wordsOf(text));

const QUESTION =
  /\?|(?:^|[,.] )(?:so |and |but )?(?:is|are|can|do|does|will|what|where|who|how|any\w*)\b/i;

export const isQuestion = (text: string): boolean => QUESTION.test(text);
