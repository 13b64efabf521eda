/** The reader often takes word of someone's attempt for word of their death. */
import { anyOf } from '../common/words';

const ATTEMPT = anyOf(
  '(?:tried|tries|trying) to',
  'attempt\\w*',
  'overdos\\w+',
  'survived',
  'nearly|almost',
  'hospital\\w*',
  'icu|intensive care|coma',
);
const DEATH = anyOf(
  '(?<!\\b(?:nearly|almost|could have|couldve|would have) )(?:died|lost|killed)',
  '(?<!\\b(?:nearly|almost) )(?:took|ended) (?:his|her|their)(?: own)? life',
  'dead|death|fatal\\w*|gone|passed(?! out)|loss|grie\\w+|funeral|buried|grave|inquest|coroner',
  '(?:didnt|did not) (?:make it|survive|wake up)',
  'too late',
  'i miss',
);

/** Someone who may be alive is asked after, and not mourned. Takes `plain` text. */
export const mayBeAlive = (words: string): boolean => ATTEMPT.test(words) && !DEATH.test(words);
