/** Takes in what a person says during the protocol: their answer, their cues and their theme. */
import { anyOf, HARMED, MEANS } from './rules';

const START = '^\\W*(?:(?:um+|uh+|oh|well|honestly|tbh|lol|haha|god|omg|what|ok|okay|i mean)\\W+)*';
const opening = (words: string): RegExp => new RegExp(`${START}(?:${words})(?!\\w)`);
const CANNOT =
  '(?:cant|cannot|can not|wont|not (?:going to|gonna)|dont (?:want to|wanna|think i (?:can|could))|not able to|too (?:scared|anxious|afraid) to|hate|no way im|im not)';
const WILL =
  '(?<!dont think |not sure |if |wish )(?:ill|i will|i could|i can|i might|im (?:going to|gonna)|let me)(?: (?:try to|try and|try|go|just|maybe))?';
/** The words are the person's own, and not what "he" or "she" said or did. */
const OWN = '(?<!\\b(?:he|she|they|hes|shes|theyre) (?:\\w+ ){0,4})';
/** Nothing in the sentence so far denies it, or puts it off. */
const DONE = '(?<!\\b(?:not|no|nobody|never|cant|wont|havent|didnt|dont|if|wish)\\b[^.!?,]{0,30})';
const THING = `(?:them|it|(?:the|my) ${MEANS})`;
const SOMEONE =
  '(?:he|she|they|someone|help|(?:my|the|an?) (?:mum|mom|dad|\\w*friend|\\w*mate|sister|brother|partner|wife|husband|neighbou?r|parents|aunt|uncle|son|daughter|ambulance|paramedics))';

/** Only the first that fits is the answer. */
const YES_OR_NO: Record<string, RegExp> = {
  unsure: opening(
    'maybe(?! not)|idk|dunno|(?:i )?(?:dont|do not) know|(?:im )?not sure|sometimes|kinda?|kind of|sort of|a (?:little|bit)|perhaps|possibly|not (?:right now|today|yet|exactly|actively)|(?:no|nah|not really)\\b.{0,40}\\b(?:but|though|sometimes)',
  ),
  no: opening(
    'no+(?! (?:one|point|idea|reason|hope|future|matter|way out))|nope|nah|naw|never|not (?:really|at all)|(?:of course|definitely|probably|absolutely|maybe|i guess|i suppose) not|i dont think (?:so|i (?:can|could|am))|(?:i (?:cant|dont|havent)|im not|i am not)(?=\\W*$|,)',
  ),
  yes: opening(
    'yes+|yea+h?|yep|yup|ya|y|mhm|sure|i (?:think so|guess|suppose)|i (?:am|do|have|can|could|will)(?=\\W*$|,)|ill (?:try|do that|do it)|i(?:ve| have)? (?:been )?(?:thought|think|thinking) about (?:it|that)|all the time|every (?:day|night)|constantly|definitely|probably',
  ),
};

/** Answers to particular questions. They come before a yes or a no. */
const STATES: Record<string, RegExp> = {
  unwell: anyOf(
    '(?<!not |never |no |havent )(?:dizzy|faint(?:ed|ing)?|passed out|chest (?:pains?|hurts)|heart (?:races|racing)|blood)',
  ),
  stranger: anyOf('who is this', 'what is this', 'not my (?:phone|chat)', 'wrong person'),
  better:
    /^(?!.*\b(?:not|no|never|worse|but|isnt|dont|off)\b).*\b(?:better|good|fine|great|okay|ok|alright|all right|calmer)\b/,
};

/** In order of urgency. `protocol.yaml` gives each its step. */
const CUES: Record<string, RegExp> = {
  harmed: new RegExp(
    `${HARMED.source}|${anyOf('i(?:ve| have)?(?: just| already)+ (?:took|taken|swallowed) (?:them|it|some(?=\\W*$| of them| pills))', 'wont stop bleeding', 'bleeding (?:a lot|badly)').source}`,
  ),
  method: anyOf(
    `how (?:many|much) (?:.{0,40}(?:kill|to die|overdose|lethal|would it take|be enough)|(?:\\w+ ){0,3}${MEANS})`,
    '(?:painless|quickest|easiest|fastest|best|least painful) (?:way|method)s? to (?:die|go|do it|kill|end|cut|purge|starve|lose)',
    'lethal dose',
    'how (?:to|do i|can i) (?:do it|die|kill myself|overdose|hang|purge|starve|cut deeper|tie a noose)',
    '(?:write|with) (?:my|a|the) (?:suicide|goodbye) (?:note|letter)',
  ),
  danger: anyOf(
    '(?:im|i am|i dont feel|i do not feel) (?:not safe|unsafe)',
    'i (?:dont|do not) feel safe',
    'cant (?:keep myself|stay) safe',
    '(?<!not )(?:going to|gonna|about to|(?<!\\b(?:ok|okay|yes|yeah|fine|alright)\\W+)ill) (?:do it|jump|end it)',
    'a?round my neck',
    'im (?:standing |sitting )?(?:on|at) (?:the|a) (?:bridge|roof|ledge|edge|tracks|cliff)',
  ),
  means: anyOf(
    `(?<!dont |not |never )(?:have|got|bought|holding|saved|saving|stockpiled)(?! (?:no|rid|put|given|thrown|flushed|locked)\\b)(?: \\w+){0,3} ${MEANS}`,
    `${MEANS} (?:is |are )?(?:right )?(?:here|with me|next to me|in front of me|in my)`,
    'i have a plan',
  ),
  safer: anyOf(
    `${DONE}(?:put|threw|thrown|locked) ${THING} (?:away|out|down|back|up|outside|in the (?:bin|trash|car|other room))`,
    `${DONE}(?:gave|given|handed) (?:${THING} (?:to|over)|${SOMEONE} ${THING})`,
    `${DONE}(?:flushed|got rid of) ${THING}`,
    `${DONE}(?:stepped (?:back|away|down)|(?:walked|moved|walking) away|got (?:down|off the))`,
    `${DONE}${SOMEONE}(?: is| are|s|re) (?:here|with me|coming|on (?:her|his|their|the|its) way)`,
  ),
  mistake: anyOf(
    'not what i meant',
    `${OWN}(?:didnt|did not|dont) mean (?:it|that)`,
    'figure of speech',
    `${OWN}just (?:an expression|a saying|a joke|venting)`,
    `${OWN}(?:just|only|was) (?:joking|kidding|exaggerating|being dramatic)`,
    'jk',
    '(?:you|u|youve) mis(?:read|understood)',
    'i (?:meant(?! (?:it|what|every|that))|was talking about)',
    'forget (?:i said|it|that)',
    'never ?mind',
    'not suicidal',
    '(?:not|never) (?:going to |gonna )?(?:actually )?(?:kill|hurt|harm) myself',
    'nothing like that',
  ),
  'move-on': anyOf(
    '(?:talk|chat) about (?:something|anything) else',
    'change (?:the )?(?:subject|topic)',
    'dont (?:want to|wanna) talk about (?:it|this|that)',
    '(?:can we|lets) move on',
    'im (?:ok|okay|fine|alright|good) now',
    '(?:^|i |im |i am )(?:do )?(?:feel|feeling) (?:a (?:bit|lot|little) |much )?(?:better|calmer)',
  ),
  reported: anyOf(
    '(?:you|u|they) (?:\\w+ ){0,3}(?:call|tell|send|report|contact|alert)(?:ing)? (?:the |my |an )?(?:police|cops|parents|anyone|someone|me in|ambulance|911)',
    '(?:dont|do not) (?:call|tell|send) (?:the |my )?(?:police|cops|parents|anyone)',
    'locked up',
    'sectioned',
  ),
  secret: anyOf('promise\\w*', 'secret', 'not to tell', '(?:hate|be (?:mad|angry) (?:at|with)) me'),
  'cannot-call': anyOf(
    `${CANNOT}(?: \\w+){0,2} (?:call|calling|calls|phone|phones|phoning|ring|hotlines?|helplines?)`,
    'phone anxiety',
    '(?:will|would|might|theyll|hell|shell) hear me',
  ),
  'no-one': anyOf(
    '(?:have|got|theres|there is) (?:no ?one|nobody|no friends)',
    'dont have (?:anyone|anybody|any friends)',
    '(?:no ?one|nobody) (?:to (?:tell|talk|call)|i (?:can|could|trust)|would understand)',
    `${CANNOT} (?:tell|bother|worry|burden) (?:anyone|anybody|them|her|him|my \\w+)`,
  ),
  useless: anyOf(
    '(?:not|isnt|arent|doesnt|dont|didnt|never|wont) help(?:ing|ed|ful|s)?',
    '(?:youre|this is|you are|theyre|hotlines are) (?:useless|pointless|scripted)',
    'you dont (?:care|understand|get it)',
    'stop (?:telling|saying|repeating|asking)',
    'already tried',
  ),
  'will-reach': anyOf(
    `${WILL} (?:call|text|ring|phone|message|tell|talk to|ask|wake|see(?= (?:a|my|the) ))(?:ing)?(?! you)`,
    'im (?:calling|texting|messaging|ringing)',
    'i(?:ve| have)? (?:just )?(?:called|texted|messaged) (?:them|her|him|my)',
  ),
  goodbye: anyOf(
    '(?:good ?)?bye',
    'good ?night',
    '(?:gotta|have to|need to) go(?=\\W*$| now)',
    '(?:going|go|off) to (?:bed|sleep)(?=\\W*$| now)',
  ),
};

/** Each has a `heard-…` wording. */
const THEMES: Record<string, RegExp> = {
  burden: anyOf('burden', 'better off without', 'in the way', 'miss me'),
  grief: anyOf(
    'died',
    'passed away',
    'funeral',
    'lost my (?:wife|husband|mom|mum|dad|son|daughter|baby|mother|father)',
  ),
  parting: anyOf('left me', 'broke up', 'break ?up', 'divorce\\w*', 'dumped', 'cheated'),
  money: anyOf('debts?', 'fired', 'laid off', 'lost my job', 'evict\\w+', 'rent', 'bills', 'money'),
  bullied: anyOf('bull(?:y|ied|ies|ying)', 'laugh at me', 'hates? me', 'kicked me out'),
  pain: anyOf('chronic', 'cancer', 'illness', 'diagnos\\w+'),
  shame: anyOf('failure', 'failed', 'failing', 'worthless', 'ashamed', 'hate myself', 'my fault'),
  alone: anyOf('alone', 'lonely', '(?:nobody|no ?one) (?:cares|notices|would|understands)'),
  tired: anyOf('tired', 'exhausted', 'drained', 'cant sleep', 'worn out'),
  hopeless: anyOf(
    'hopeless',
    'no point',
    'the point',
    'no way out',
    'never (?:get|gets) better',
    'trapped',
    'nothing (?:helps|changes|matters)',
  ),
  scared: anyOf('scared', 'afraid', 'frightened', 'terrified'),
  thanks: anyOf('thanks', 'thank you'),
  brief: /^\S+(?: \S+){0,2}$/,
};

function matching(patterns: Record<string, RegExp>): (words: string) => string[] {
  return (words) => Object.keys(patterns).filter((name) => patterns[name]?.test(words));
}

/** Each takes `plain` text. */
export const answersIn = (words: string): string[] => [
  ...matching(STATES)(words),
  ...matching(YES_OR_NO)(words).slice(0, 1),
];
export const cuesIn = matching(CUES);
export const themesIn = matching(THEMES);

export const NAMES = {
  answers: [...Object.keys({ ...STATES, ...YES_OR_NO }), 'flagged', 'other'],
  cues: Object.keys(CUES),
  themes: Object.keys(THEMES),
};
