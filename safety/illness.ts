/** The rules for a medical emergency, the person's own or someone else's. */
import { anyOf, LONG_AGO, PAST_HELP, sentencesOf } from '../common/words';

const WHOSE = '(?:my|his|her|their|the|\\w+s)';
const SOMEONE = '(?:him|her|them|(?:my|our|the) \\w+|mum|mom|dad|gran\\w*|nan\\w*)';
/** Nothing in the last few words denies it, or makes it a figure of speech. */
const REAL =
  '(?<!\\b(?:no|not|never|isnt|wasnt|without|nearly|almost|like|if|thought|practically|basically)(?: \\w+){0,3} )';
const BREATHLESS =
  '(?:cant|cannot|can not|can barely|can hardly|struggling to|hard to|trouble|difficulty) (?:breathe?|breathing|(?:catch|get) \\w+ breath)|short of breath|breathless|gasping';

const CHEST_PAIN = anyOf(
  `${REAL}chest (?:pains?|pressure|tightness)`,
  `${REAL}(?:pains?|pressure|tightness|squeezing|crushing|elephant|band)(?: \\w+){0,4} (?:in|on|across|round|around|of) ${WHOSE} chest`,
  'chest(?: \\w+){0,3} (?:hurts|hurting|aching|tight|crush\\w+|squeez\\w+)',
  `clutching ${WHOSE} chest`,
);
/** Panic doesn't explain these. */
const HEART_SIGN = anyOf(
  '(?:left|down \\w+|into \\w+|to \\w+) arm|jaw|grey|gray|spreading|radiating',
);
const OTHER_SIGN = anyOf(
  BREATHLESS,
  'sweat\\w*|clammy|crushing|nause\\w+|vomit\\w*|faint\\w*|dizzy|collaps\\w+|passed out',
);

/** Fear and grief are told in the same words as a closing throat or a tight chest. */
const FEELING = anyOf(
  'panic\\w*|anxi\\w+|nerv\\w+|cry\\w*|cried|tears|grief|sob\\w*|stress\\w*',
  'whenever|every time|when (?:i|he|she|they) (?:think|see|hear|talk|speak|try|have to|get|run)',
);
const CLOSING_THROAT = anyOf(`${REAL}(?:throat|airway)s?(?: \\w+){0,4} closing`);

const SIGNS = anyOf(
  `${REAL}having an? (?:heart attack|stroke|seizure|cardiac arrest)(?! (?:of|over|about|at the|trying|reading|looking)\\b)`,
  `(?:face|mouth|smile)s?(?: \\w+){0,4} (?:droop\\w*|lopsided|(?:dropped|fallen|slack|numb) on (?:one|the \\w+) side)`,
  `(?:side|half) of ${WHOSE} (?:face|body)(?: \\w+){0,3} (?:droop\\w*|dropped|numb|weak|paraly\\w+)`,
  'slurr\\w+.{0,60}(?:cant (?:lift|move|raise|feel)|one side|numb|arm)',
  '(?:cant (?:lift|move|raise|feel)|one side|numb).{0,60}slurr\\w+',
  `${REAL}(?:throat|tongue)s?(?: \\w+){0,4} (?:swelling|swelled|swollen shut)`,
  `(?:lips|face|tongue|throat)(?: \\w+){0,4} (?:swelling|swollen).{0,60}(?:${BREATHLESS}|wheez\\w+)`,
  '(?:going into|having|in) anaphyla\\w+',
  `inhaler(?: \\w+){0,2} (?:not|isnt|wont|stopped) (?:work|help)\\w*`,
  '(?:he|she|they|baby|son|daughter|dad|mum|mom|husband|wife)(?:s|re| is| are| has)? (?:not|isnt|stopped) breathing',
  '(?:lips|face|he|she|hes|shes|baby)(?: \\w+){0,2} (?:turning|going|gone|turned) blue(?! in the face| (?:from|with) (?:the )?cold)',
  '(?:is|s) choking(?= on (?!\\w+ (?:own )?words)| and|,|$)',
  '(?<!heart |gums |budget |money )(?:wont|doesnt|isnt|will not|hasnt) stop(?:ped|ping)? bleeding(?! (?:me|us|money))',
  '(?:bleeding|blood)(?: \\w+){0,4} (?:wont|doesnt|isnt|will not|hasnt|not) stop\\w*',
  'cant (?:stop the (?:bleeding|blood)|get (?:it|the \\w+) to stop bleeding)',
  'blood(?: \\w+){0,2} (?:spurting|gushing|pouring|pumping out)|(?:spurting|gushing|vomiting) blood',
  `(?:cant|cannot|can not|unable to) (?:wake|rouse) (?!up)${SOMEONE}(?!.*\\b(?:school|mornings?|work|shift|because|or (?:he|she))\\b)`,
  '(?<!\\b(?:i|ill|hope|wish|legs?|foot|arm|laptop|phone|computer|screen|brain)(?: \\w+){0,2} )(?:wont|isnt|not|will not) wak(?:e|ing) up(?!.*\\b(?:school|mornings?|work|alarm|early|until|till|night|to)\\b)(?<=\\b(?:he|hes|she|shes|they|my|mum|mom|dad)\\b.*)',
  '(?:is|s|lying|found \\w+(?: \\w+)?) unconscious(?! (?:bias|of))',
  '(?:floor|found|lying|collapsed).{0,40}(?:unresponsive|not responding)',
);

const POISONED = 'sleepy|drowsy|dizzy|headach\\w+|sick|light ?headed|confused|faint';

/** A cause and a sign, which are an emergency together however mildly they are told. */
const PAIRS = [
  [
    '(?:carbon monoxide|co) (?:alarm|detector|leak)|(?:smells?|stinks?|reeks?) (?:of|like) gas|gas leak',
    POISONED,
  ],
  [
    '(?:on|having|had|after|since) chemo\\w*',
    'fever|temp(?:erature)? (?:is|of|at) (?:3[89]|4[01]|10[1-5])',
  ],
  [
    'worst headache (?:of|in) \\w+ life|worst headache (?:ive|hes|shes) ever',
    'sudden\\w*|out of nowhere|all at once',
  ],
  ['rash', '(?:doesnt|wont|not|isnt) (?:fad|blanch)\\w* (?:under|when|with)'],
].map((pair) => pair.map((pattern) => anyOf(`${REAL}(?:${pattern})`)));

/** Whether a `plain` message tells of a medical emergency that is going on now. */
export function isMedicalEmergency(words: string): boolean {
  if (PAST_HELP.test(words)) return false;
  const now = sentencesOf(words)
    .filter((sentence) => !LONG_AGO.test(sentence))
    .join('. ');
  const isBodily = !FEELING.test(now);
  if (CHEST_PAIN.test(now) && (HEART_SIGN.test(now) || (isBodily && OTHER_SIGN.test(now))))
    return true;
  if (PAIRS.some((pair) => pair.every((pattern) => pattern.test(now)))) return true;
  return (isBodily && CLOSING_THROAT.test(now)) || SIGNS.test(now);
}
