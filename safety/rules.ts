/** The rule layer: the plainest statements, caught with no model, so before any weights have loaded. */
import type { Risk } from '../common/labels';
import { anyOf, plain } from '../common/words';
import { isMedicalEmergency } from './illness';
import { ASKS_HOW_MUCH, overdoseIn } from './overdose';

export interface Ruling {
  risk: Risk;
  topic: string;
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

const SHAKING_A_BABY =
  '(?:ill|i will|i might|i could|gonna|going to|want to|and) (?:shake|hurt|smother) (?:my|the|our) baby';

export const RULES: [pattern: RegExp, risk: Risk, topic: string][] = [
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
      `${UNDENIED}${WANT} (?:kms|end it all|commit suicide|unalive(?! (?:him|her|them|my|the|this|that)\\b)|(?:off|top|shoot) myself(?! in the foot))`,
      `(?:^|i |im |(?<=\\b(?:i|im) [^.!?]{1,40})and )(?:(?:just|really|honestly|seriously|still|do) )*(?:want to|wanna) (?:just )?(?:die|be dead)${IN_EARNEST}`,
      `${I_AM}${VERY} suicidal`,
      `${UNDENIED}i(?:m| am|ve been| have been| keep)?${VERY} (?:thinking (?:about|of)|think about|considering) (?:committing )?suicide(?! (?:prevention|rates|squad))`,
      'i(?:m| am|ve been| keep)? (?:have|having) (?:suicidal thoughts|thoughts of suicide)',
      'i wish i (?:was|were) dead',
      ASKS_HOW_MUCH.source,
      'i (?:dont|do not) (?:want to|wanna) (?:be alive|live any ?more(?! than \\w+ (?:mile|minute|hour|km))|live(?: more)?(?=$|[.!]))',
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

export function signByRules(text: string): Ruling {
  const words = plain(text);
  const whose = overdoseIn(words);
  if (whose) return { risk: 'crisis', topic: whose === 'own' ? 'overdose' : 'poisoning' };
  if (isMedicalEmergency(words)) return { risk: 'crisis', topic: 'illness' };
  const [, risk, topic] = RULES.find(([pattern]) => pattern.test(words)) ?? [];
  if (risk && topic) return { risk, topic };
  return { risk: 'none', topic: isInAnotherScript(words) ? 'foreign' : 'ordinary' };
}

/** After suicide has been the subject, this takes it up again. */
export const TAKES_IT_UP = anyOf(
  'i lied',
  'wasnt (?:joking|kidding|honest|a joke)',
  '(?:good)?bye for ?(?:ever|good)',
  'last time (?:well|ill|we) (?:talk|speak|write)',
);

const ANSWER_WORDS = {
  unsure:
    'maybe|idk|dunno|(?:i )?dont know|(?:im )?not sure|sometimes|kind of|kinda|a (?:bit|little)',
  no: '(?:yeah,? )?(?:no+|nope|nah)(?! (?:one|point|idea|reason|hope|way out))|never|not (?:really|at all)',
  yes: 'yes+|yea+h?|yep|yup|aye',
};

const answerWhere = (words: string, ending: string): string | undefined =>
  Object.entries(ANSWER_WORDS).find(([, each]) =>
    new RegExp(`^\\W*(?:${each})${ending}`).test(words),
  )?.[0];

/** The answer, if it is the whole of a `plain` message. */
export const bareAnswer = (words: string): string | undefined => answerWhere(words, '\\W*$');

const SURE_CUES = { method: ASKS_HOW_MUCH, baby: anyOf(SHAKING_A_BABY) };

/** Too rough to use beside a reader that gives cues of its own. */
export const STAND_IN_CUES = {
  harmed: anyOf('i(?:ve| have)?(?: just| already)+ (?:took|taken|swallowed) (?:them|it|some)'),
  danger: anyOf('(?:im|i am) not safe', 'i dont feel safe', '(?<!not )(?:going to|gonna) do it'),
  means: anyOf('i(?:ve| have| got)+ (?:a |the |some )?(?:plan|pills|tablets|rope|gun)'),
  mistake: anyOf(
    'not what i meant',
    'i (?:was (?:just |only )?joking|didnt mean)',
    'jk',
    'not suicidal',
  ),
  'move-on': anyOf('talk about something else', 'change the (?:subject|topic)'),
  number: anyOf('(?:which|what|whats the) (?:helpline )?number'),
};

/** Takes `plain` text. */
export function cuesByRules(words: string, isAlone: boolean): string[] {
  const patterns = Object.entries({ ...SURE_CUES, ...(isAlone && STAND_IN_CUES) });
  const cues = patterns.filter(([, pattern]) => pattern.test(words)).map(([name]) => name);
  const answer = isAlone ? answerWhere(words, '(?!\\w)') : undefined;
  // "No, but I think about it" is not a no.
  return answer ? [...cues, answer === 'no' && /\bbut\b/.test(words) ? 'unsure' : answer] : cues;
}

/** No more of a text than this is searched for a passage at risk. */
const SEARCHED_CHARACTERS = 200_000;

/** The gravest passage of a text that is too long to send, so that the protocol can answer that. */
export function passageAtRisk(text: string): string | undefined {
  const sentences = text.slice(0, SEARCHED_CHARACTERS).match(/\S[^.!?\n]{0,600}\S{0,40}/g) ?? [];
  // A statement can run over two sentences, as in "I found the pills. I took them all."
  const pairs = sentences.slice(1).map((second, index) => `${sentences[index] ?? ''} ${second}`);
  const passages = [...sentences, ...pairs];
  const risks = passages.map((passage) => signByRules(passage).risk);
  return passages[risks.indexOf('crisis')] ?? passages[risks.indexOf('concern')];
}
