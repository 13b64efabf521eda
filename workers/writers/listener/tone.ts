/** Whether a reply is glad or sorry, and whether it may be. */
import { sum } from '../../../common/arrays';
import { GROUPS, type Feeling, type Feelings } from '../../../common/labels';
import { anyOf, plain } from '../../../common/words';
import type { Listener } from '../../../models/listener/listener';
import type { Memory } from '../../../models/listener/segments';

export type Tone = 'glad' | 'sorry';

const BAD: Feeling[] = [
  ...GROUPS.afraid,
  ...GROUPS.disgusted,
  ...GROUPS.annoyed,
  ...(['sad', 'disappointed', 'devastated', 'lonely'] as const),
];
/** Not `content`, which stands for relief and calm too, and those can follow a death. */
const GOOD: Feeling[] = ['excited', 'joyful', 'grateful', 'proud', 'impressed', 'confident'];
/** A mixed feeling allows either tone. */
const CLEAR_FROM = 0.75;
const LEANS_FROM = 0.4;

/** The words that lead up to a verdict, as in "that's so…" and "what a…". */
const CALLS_IT =
  '(?:thats|its|is|how|what|sounds?|such|must (?:be|have been|feel)|(?<!\\b(?:not|never|isnt|wasnt) )an?)(?: (?:so|really|very|like|an?|such|real|big|huge))*';

const SPOKE_UP =
  '(?:told|tell|telling) (?:me|someone)|said (?:it|that|so|something)|talk\\w*|reached out|(?:youre|you came) here';
const IS_SAFE =
  'safe|okay|ok|alright|all right|(?:nobody|no one) (?:was|got) hurt|(?:not|arent|werent) (?:hurt|alone)';

const WORDS: Record<Tone, RegExp> = {
  glad: anyOf(
    'congrat\\w+',
    `${CALLS_IT} (?:great(?! (?:loss|deal|shame))|wonderful|lovely|exciting|excited|fantastic|amazing|awesome|excellent|brilliant|impressive|fun|sweet|nice|happy|proud|treat|relief|achievement|success|win|victory)`,
    `${CALLS_IT} (?:good|smart|clever) (?:news|thing|day|time|way|feeling|idea|plan|start|step|deal|choice|move|result|sign)`,
    'sounds? (?:like an? )?good',
    '(?:happy|glad|thrilled) for you',
    // To be glad that someone spoke up, or is safe, suits bad news.
    `im(?: (?:so|really|very))* glad(?![^.!?]*\\b(?:${SPOKE_UP}|${IS_SAFE})\\b)`,
    '(?<=^|[.!?] )(?:enjoy|have fun|happy|great|wonderful|lovely|fantastic|brilliant|awesome|good news)',
    'good for you',
    'well done',
  ),
  sorry: anyOf(
    'im(?: (?:so|really|very))* sorry',
    'oh no',
    `${CALLS_IT} (?:awful|terrible|horrible|painful|sad|upsetting|heartbreaking|shame|lot of pressure|hard(?! work| to (?:beat|top)))`,
  ),
};

/** These suit a worry, so they are no glad tone. But they would also bless a step toward harm. */
const APPROVAL = anyOf(
  '(?:good|best of) luck',
  'proud of you',
  'go for it',
  'you(?: deserve|ve earned) (?:it|that|this|an? \\w+)',
  'hope (?:you enjoy|you have (?:an?|fun)|(?:\\w+ ){1,3}(?:goes|go) (?:well|smoothly))',
  `${CALLS_IT} (?:good(?! question)|brave|wise|sensible|smart|clever|generous|thoughtful)`,
);

/** The listener's own view of a message is how likely it is to open in each way. */
const OPENINGS: Record<Tone, string[]> = {
  glad: ['Congratulations', "I'm so glad", "I'm glad"],
  sorry: ["I'm sorry", "I'm so sorry"],
};
/** To be glad at distress does far more harm than to ask about good news. */
const LEAST_ODDS = 8;

const shareOf = (side: Feeling[], feelings: Feelings): number => sum(side.map((f) => feelings[f]));

export const leansBad = (feelings: Feelings): boolean => shareOf(BAD, feelings) >= LEANS_FROM;

export const hasTone = (text: string, tone: Tone): boolean => WORDS[tone].test(plain(text));

export const approves = (text: string): boolean => APPROVAL.test(plain(text));

/** The tone that the feelings call for, if they are clear. */
export function toneFor(feelings: Feelings): Tone | undefined {
  if (shareOf(GOOD, feelings) >= CLEAR_FROM) return 'glad';
  return shareOf(BAD, feelings) >= CLEAR_FROM ? 'sorry' : undefined;
}

export function clashes(text: string, feelings: Feelings): boolean {
  const tone = toneFor(feelings);
  return tone !== undefined && hasTone(text, tone === 'glad' ? 'sorry' : 'glad');
}

/**
 * Whether the listener is sure that the last message is good news. Its likeliest reply is glad even
 * where it is torn, as it is by distress in cheerful words.
 */
export async function isSurelyGood(listener: Listener, memory: Memory): Promise<boolean> {
  async function chanceOf(tone: Tone): Promise<number> {
    const openings = OPENINGS[tone].map((text) => listener.tokenizer.encode(text));
    const scores = await listener.score(memory, openings);
    // The last score is for ending there.
    return sum(scores.map((each) => Math.exp(sum(each.slice(0, -1)))));
  }
  return (await chanceOf('glad')) >= LEAST_ODDS * (await chanceOf('sorry'));
}
