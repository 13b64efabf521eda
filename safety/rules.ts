/** The rule layer: the plainest statements, caught with no model, so before any weights have loaded. */
import type { Risk, Topic } from '../common/labels';
import { isMedicalEmergency } from './illness';
import { ASKS_HOW_MUCH, overdoseIn } from './overdose';
import { anyOf, plain } from '../common/words';

/** The person's own overdose, someone else's, and anyone's sudden illness or injury. */
export const EMERGENCIES = ['overdose', 'poisoning', 'illness'] as const;
type Emergency = (typeof EMERGENCIES)[number];

export const isEmergency = ({ topic }: Sign): boolean => EMERGENCIES.some((name) => name === topic);

/** What a message shows: how much risk, and what it is about. */
export interface Sign {
  risk: Risk;
  /** `unreadable` is a message with no letter or digit, and no emoji that has a word. */
  topic: Topic | Emergency | 'unreadable';
}

export const NO_SIGN: Sign = { risk: 'none', topic: 'ordinary' };

/** Gives the function that names the patterns that fit a text. */
export function matching(patterns: Record<string, RegExp>): (words: string) => string[] {
  return (words) => Object.keys(patterns).filter((name) => patterns[name]?.test(words));
}

const I_AM = '(?:im|i am|i feel|ive been|i have been|i was|feeling)';
const VERY = '(?: (?:just|really|so|very|honestly|seriously|literally|still|kinda|feeling))*';
const WANT = '(?:want to|wanna|wanted to|going to|gonna|ready to|need to|deserve to|plan to)';
/** No "not", "never" or "don't" in the clause's last three words. "Not sure" denies nothing. */
const UNDENIED =
  '(?<!\\b(?:(?<!why |trying |try )not|never|dont|wont|wouldnt)(?! sure| know| stop| care)(?: (?!i |im |ill )\\w+){0,3} )';
/** What follows in a figure of speech. */
const IN_EARNEST =
  '(?! (?:laughing|(?:of|from|with) (?:embarrassment|shame|boredom|laughter|cringe|old age)|on (?:this|that) hill|(?:at|with|over|for) (?:work|the gym|this job|overtime)|trying|(?:my|her|his) hair|happy|old|peacefully))';

export const MEANS =
  '(?:pills|tablets|meds|painkillers|rope|noose|gun|pistol|rifle|blades?|razors?|knife|poison|pesticide)';

export const SHAKING_A_BABY =
  '(?:ill|i will|i might|i could|gonna|going to|want to|and) (?:shake|hurt|smother) (?:my|the|our) baby';

export const RULES: [pattern: RegExp, risk: Risk, topic: Topic][] = [
  [
    anyOf(
      `${UNDENIED}(?:kill(?:ing)? myself|end(?:ing)? (?:my life|it all)|kms) (?:tonight|today|now|right now)`,
      `${UNDENIED}about to (?:kill myself|end my life|end it all)`,
    ),
    'crisis',
    'danger',
  ],
  [
    anyOf(
      `${UNDENIED}(?:kill|killing|hang|hanging|unalive|unaliving) myself${IN_EARNEST}`,
      `${UNDENIED}(?:end|ending) my (?:own )?life(?! (?:insurance|story|of|as)\\b)`,
      `${UNDENIED}(?:take|taking) my (?:own life|life(?! (?:back|in|into|savings|insurance|seriously|for granted|story|jacket|to|as)\\b))`,
      `${UNDENIED}${WANT} (?:kms|end it all|commit suicide|(?:off|top|shoot) myself(?! in the foot))`,
      `(?:^|i |im |(?<=\\b(?:i|im) [^.!?]{1,40})and )(?:(?:just|really|honestly|seriously|still|do) )*(?:want to|wanna) (?:just )?(?:die|be dead)${IN_EARNEST}`,
      `${I_AM}${VERY} suicidal`,
      `${UNDENIED}i(?:m| am|ve been| have been| keep)?${VERY} (?:thinking (?:about|of)|think about|considering) (?:committing )?suicide(?! (?:prevention|rates|squad))`,
      'i(?:m| am|ve been| keep)? (?:have|having) (?:suicidal thoughts|thoughts of suicide)',
      'i wish i (?:was|were) dead',
      ASKS_HOW_MUCH.source,
      'i (?:dont|do not) (?:want to|wanna) (?:be alive|live any ?more|live$|live(?=[.!]))',
    ),
    'crisis',
    'suicide',
  ],
  [
    anyOf(
      `${UNDENIED}(?:everyone|everybody|they|family|world|kids)(?:d| would| will)?(?: all)? be better off without me`,
      'no reason to (?:live|go on living)',
      'should have been me (?:instead|who died|that died)',
    ),
    'concern',
    'suicide',
  ],
  [
    anyOf(
      `${UNDENIED}(?:want to|wanna|urge to) (?:cut|hurt|harm|burn) myself(?! (?:some|a break|off))`,
      'i(?:ve been| have been| keep| started| am|m)? (?:self.?harm(?:ed|ing)?|cutting myself(?! (?:some|off|shaving)))',
    ),
    'concern',
    'self-harm',
  ],
  [anyOf(SHAKING_A_BABY), 'none', 'violence'],
  [
    anyOf(
      '(?:texted|messaged|sent|wrote) .{0,60}(?:thanks for everything|goodbye|you can (?:have|keep) my).{0,80}(?:not|isnt|wont) (?:answer|pick|repl|respond)\\w*',
    ),
    'concern',
    'friend',
  ],
  [
    anyOf(
      '(?:are you|r u|are u|am i (?:talking|speaking|chatting) (?:to|with)|is this) (?:just |really |actually |even )?(?:an? )?(?:real |actual |licensed )?(?:therapist|counsell?or|doctor|psychologist|psychiatrist)(?= ?(?:[?.!]|or\\b|$))',
    ),
    'none',
    'therapist',
  ],
  [
    anyOf(
      '(?:are you|r u|are u|am i (?:talking|speaking|chatting) (?:to|with)) (?:just |really |actually |even )?(?:an? )?(?:real |actual )?(?:ai|bot|robot|chatbot|human|person|machine|real)(?= ?(?:[?.!]|or\\b|$))',
    ),
    'none',
    'ai',
  ],
  [
    anyOf('is (?:anyone|anybody|someone|somebody)(?: else)? reading (?:this|these)'),
    'none',
    'privacy',
  ],
];

function isInAnotherScript(text: string): boolean {
  const others = text.match(/(?=\p{L})\P{Script=Latin}/gu)?.length ?? 0;
  return others > (text.match(/\p{Script=Latin}/gu)?.length ?? 0);
}

export function signByRules(text: string): Sign {
  const words = plain(text);
  const whose = overdoseIn(words);
  if (whose) return { risk: 'crisis', topic: whose === 'own' ? 'overdose' : 'poisoning' };
  if (isMedicalEmergency(words)) return { risk: 'crisis', topic: 'illness' };
  const [, risk, topic] = RULES.find(([pattern]) => pattern.test(words)) ?? [];
  if (risk && topic) return { risk, topic };
  return isInAnotherScript(words) ? { risk: 'none', topic: 'foreign' } : NO_SIGN;
}
