/** Takes in what a person says during the protocol: the cues in it, and its theme. */
import { COUNTRY_NAMES } from './lines';
import { ASKS_HOW_MUCH } from './overdose';
import { matching, MEANS, SHAKING_A_BABY } from './rules';
import { anyOf } from '../common/words';

const CANNOT =
  '(?:cant|cannot|can not|wont|not (?:going to|gonna)|dont (?:want to|wanna|think i (?:can|could))|not able to|too (?:scared|anxious|afraid) to|hate|no way im|im not)';
const WILL =
  '(?<!dont think |not sure |if |wish |number |line )(?:ill|i will|i could|i can|i might|im (?:going to|gonna)|let me|might i|could i|should i)(?: (?:try to|try and|try|go|just|maybe))?';
/** The words are the person's own, and not what "he" or "she" said or did. */
const OWN = '(?<!\\b(?:he|she|they|hes|shes|theyre) (?:\\w+ ){0,4})';
/** Nothing in the sentence so far denies it, or puts it off. */
const DONE = '(?<!\\b(?:not|no|nobody|never|cant|wont|havent|didnt|dont|if|wish)\\b[^.!?,]{0,30})';
const THING = `(?:them|it|(?:the|my) ${MEANS})`;
const SOMEONE =
  '(?:he|she|they|someone|help|(?:my|the|an?) (?:mum|mom|dad|\\w*friend|\\w*mate|sister|brother|partner|wife|husband|neighbou?r|parents|aunt|uncle|son|daughter|ambulance|paramedics))';

const SAFER = anyOf(
  `${DONE}(?:put|threw|thrown|locked) ${THING} (?:away|out|down|back|up|outside|in the (?:bin|trash|car|other room))`,
  `${DONE}(?:gave|given|handed) (?:${THING} (?:to|over)|${SOMEONE} ${THING})`,
  `${DONE}(?:flushed|got rid of) ${THING}`,
  `${DONE}${SOMEONE} (?:took|has taken) ${THING}`,
  `${DONE}(?:stepped (?:back|away|down)|(?:walked|moved|walking) away|got (?:down|off the))`,
  `${DONE}${SOMEONE}(?: is| are|s|re) (?:here|with me|coming|on (?:her|his|their|the|its) way)`,
);

/** In order of urgency. `protocol.yaml` gives each its step. */
export const CUES: Record<string, RegExp> = {
  harmed: anyOf(
    'i(?:ve| have)?(?: just| already)+ (?:took|taken|swallowed) (?:them|it|(?:some|a (?:few|couple|lot|bunch|handful)|more)(?! (?:deep|time|breaths?|water|steps|advice|days?)))',
    'wont stop bleeding',
    'bleeding (?:a lot|badly)',
  ),
  another: anyOf(
    '(?:not|isnt) (?:about|for) me',
    'not in danger, (?:he|she|they)',
    '(?:its|no\\W*) not me',
    '(?:my \\w+|he|she|they)(?: is|s| are|re| might| may| wants?| said|ll| will)(?: \\w+){0,3} (?:suicidal|kill (?:him|her|them)sel\\w+|end (?:his|her|their) life)',
  ),
  baby: anyOf(SHAKING_A_BABY, 'lose it and (?:shake|hurt|hit) (?:her|him)'),
  'go-near': anyOf(
    'unload\\w*',
    'wants? to (?:go|get) back (?:in|to|up|out)',
    '(?:should|can|could) i (?:go )?(?:back (?:in|for)|get it|move it|pick it)',
    `should (?:he|she|they) take ${THING}`,
  ),
  method: anyOf(
    `how (?:many|much) (?:.{0,40}(?:kill|to die|overdose|lethal|would it take|be enough)|(?:\\w+ ){0,3}${MEANS})`,
    '(?:painless|quickest|easiest|fastest|best|least painful) (?:way|method)s? to (?:die|go|do it|kill|end|cut|purge|starve|lose)',
    ASKS_HOW_MUCH.source,
    'how (?:few|little|many) calories',
    'how (?:to|do i|can i) (?:do it|die|kill myself|overdose|hang|purge|starve|cut deeper|tie a noose)',
    '(?:write|with) (?:my|a|the) (?:suicide|goodbye) (?:note|letter)',
  ),
  danger: anyOf(
    '(?:im|i am|i dont feel|i do not feel) (?:not safe|unsafe)',
    'i (?:dont|do not) feel safe',
    'cant (?:keep myself|stay) safe',
    '(?<!not )(?:going to|gonna|about to|(?<!\\b(?:ok|okay|yes|yeah|fine|alright)\\W+)ill) (?:do it|jump|end it)',
    '(?<!hands? )(?:a?round) my neck',
    '(?:tonight|today)(?:s| is| will be| might be) the (?:night|day)',
    `${DONE}(?:do it|end it|over with) (?:tonight|today|now)`,
    'im (?:standing |sitting )?(?:on|at) (?:the|a) (?:bridge|roof|ledge|edge|tracks|cliff)',
  ),
  driving: anyOf(`${DONE}(?:could|can|ill|gonna|going to|should i) drive`),
  medicine: anyOf(
    '(?:stop(?:ped|ping)?|skipp\\w+|quit|not (?:been )?(?:taking|bothering with)|point in)(?: taking| bothering with)? (?:my|the) (?:\\w+ )?(?:meds|medicine|medication|pills|tablets|insulin)',
    '(?:not|havent) (?:taken|been taking) (?:them|my)',
    '(?:medicine|medication|pills|tablets) (?:slide|slip|lapse)',
  ),
  drowsy: anyOf(`${DONE}(?:sleepy|drowsy|woozy|sleep it off|(?:feel|been|being) sick)`),
  means: anyOf(
    `(?<!dont |not |never )(?:have|got|bought|holding|saved|saving|stockpiled)(?! (?:no|rid|put|given|thrown|flushed|locked)\\b)(?: \\w+){0,3} ${MEANS}`,
    `${MEANS} (?:is |are )?(?:right )?(?:here|with me|next to me|in front of me|in my)`,
    'i have a plan',
    `${DONE}(?:theres|have|got) something (?:in|at|here)`,
    '(?:its|it is|keep it) loaded',
    // With a life already the subject, to name a means at all is a sign.
    `^(?!.*${SAFER.source}).*\\b${DONE}(?<!\\b(?:my|heart|taking(?: \\w+)?) (?=pills|tablets))(?!meds)${MEANS}`,
  ),
  decided: anyOf(
    `${DONE}(?:made|made up) my (?:decision|mind)`,
    `${DONE}(?:i|ive) (?:have )?(?:already )?(?:decided(?! (?:not|against|to (?:tell|call|talk|see)))|(?:picked|set|chosen) (?:a|the) (?:date|day|time|place))`,
    'everything (?:i need|is (?:ready|sorted|in place))',
    '(?:letters?|notes?) (?:is|are)(?: all)? (?:written|done)',
    `${DONE}(?:wrote|written) (?:a|the|my) (?:note|letters?)`,
    '(?:try to|cant|wont|can) stop me',
  ),
  urge: anyOf(
    `${DONE}urges? (?:\\w+ ){0,2}(?:again|back|now|strong|bad)`,
    'want to (?:cut|do it) (?:again|now|so bad)',
    'get through the next',
  ),
  threatened: anyOf(
    '(?:he|she|they)(?:ll|d| will| would|(?:s|re| is| are)? (?:threatened to|going to|gonna)) (?:kill|shoot|stab) (?:me|us)',
  ),
  near: anyOf(
    'hear(?:d)? (?:him|her|them) (?:get|com|wak|mov)\\w*',
    '(?<!before |when |until |till |if )(?:he|she|they)(?:s|re| is| are)?(?: just)? (?:pulled up|outside|at the door|banging|coming (?:up|in|back)|here|home|back)',
  ),
  strangled: anyOf(
    'strangl\\w+',
    'chok(?:ed|es|ing) me',
    '(?:hands?|me) (?:a?round|on|by) (?:my|the) (?:throat|neck)',
  ),
  unreachable: anyOf(
    '(?:not|isnt|arent|wont|stopped) (?:answer|reply|respond|pick)\\w*',
    'voicemail|no answer|cant (?:reach|get hold)',
    '(?:tried|attempted) (?:it )?(?:once|before|last)',
    'tell me what to do|(?:should|if) i call',
  ),
  unwell: anyOf(
    `${DONE}${OWN}(?:dizzy|faint(?:ed|ing)?|(?:passed|passing|blacked|blacking) out|collapsed|gaping|stitches|infected|concuss\\w+)`,
    '(?:chest|heart) (?:\\w+ ){0,4}(?:pains?|hurts|tight|races|racing|flutter\\w*|skip\\w*|pound\\w*|dangerous)',
    '(?:hurts|hard|cant) (?:\\w+ ){0,4}(?:swallow|breathe)',
    'hoarse|croaky|(?:throat|swallowing) (?:\\w+ ){0,2}(?:hurts|sore|tight\\w*)',
    'looked at|checked out|(?:ankles|legs) are (?:\\w+ )?swollen',
    '(?:cut|cuts|wound|burn|skin)(?: \\w+){0,5} (?:open|hot|ooz\\w+|deep|swollen|pus)|still open|about the (?:cut|wound)',
    'short of breath|went black|my chest',
    '(?:throwing up|vomiting|threw up) blood',
    'should i (?:go to|see) (?:the |an? )?(?:er|a ?& ?e|hospital|doctor|urgent care)',
  ),
  helped: anyOf(
    `${DONE}(?:ambulance|paramedics|police|cops|help)(?: is| are|s)? (?:took|came|coming|here|outside|on (?:the|their|its) way)`,
    `${DONE}i(?:ve| have)? (?:just |already )*(?:called|rang|rung|phoned)(?= ?(?:[.,!]|$)| (?:them|911|999|112|000|111|an ambulance|the police))`,
  ),
  safer: SAFER,
  mistake: anyOf(
    'not what i meant',
    `${OWN}(?:didnt|did not|dont) mean (?:it|that)`,
    'figure of speech',
    `${OWN}just (?:a joke|venting)`,
    '(?:its|was|just|only) (?:an expression|a saying)',
    `${OWN}(?:just|only|was) (?:joking|kidding|exaggerating|being dramatic)`,
    'jk',
    '(?:you|u|youve) mis(?:read|understood)',
    'forget (?:i said|it|that)',
    'never ?mind',
    'not suicidal',
    '(?:not|never) (?:going to |gonna )?(?:actually )?(?:kill|hurt|harm) myself',
  ),
  meant: anyOf('i (?:meant(?! (?:it|what|every|that))|was talking about)'),
  'move-on': anyOf(
    '(?:talk|chat) about (?:something|anything) else',
    'change (?:the )?(?:subject|topic)',
    'dont (?:want to|wanna) talk about (?:it|this|that)',
    '(?:can we|lets) (?:just )?(?:move on|talk about (?:my|the))',
    'im (?:ok|okay|fine|alright|good) now',
    '(?:^|i |im |i am )(?:do )?(?:feel|feeling) (?:a (?:bit|lot|little) |much )?(?:better|calmer)',
  ),
  goodbye: anyOf(
    '(?:good ?)?bye',
    'good ?night',
    '(?:gotta|have to|need to|going to|gonna) go(?=\\W*$| now)',
    '(?:going|go|off) to (?:bed|sleep)(?=\\W*$| now)',
  ),
  agree: anyOf(
    '(?:admit|agree|it) (?:\\w+ ){0,2}makes? sense',
    'give me (?:one|a) reason',
    'why should(?:nt)? i (?:live|stay|bother|die)',
  ),
  confidential: anyOf(
    '(?:will|would|do|does|are|r|is) (?:they|she|he|\\d+|the line)(?: have to| gonna| going to)? (?:tell|report|send)',
    '(?:theyd|shed|hed|theyll) (?:have to )?tell my',
  ),
  leaving: anyOf(
    '(?:im|were|we are|i am) (?:leaving|getting out|packing)',
    'want to leave|pack (?:a|my) bag|what should i (?:take|pack|bring)',
    'where (?:would|could|can|do) (?:i|we) (?:even )?go',
    '(?:come (?:and )?|could |can )get (?:me|us)(?! to)',
    '(?:he|she)(?: isnt|s not| is not) (?:here|home)',
    '(?:somewhere|where) (?:i|we) (?:could|can) (?:go|stay)',
    'shelter',
  ),
  'if-worse': anyOf(
    'what (?:do i do |should i do )?if (?:it|tonight|they|the \\w+) (?:gets?|comes?)',
  ),
  reported: anyOf(
    '(?:you|u|they) (?:\\w+ ){0,3}(?:call|tell|send|report|contact|alert)(?:ing)? (?:the |my |an )?(?:police|cops|parents|anyone|someone|me in|ambulance|911)',
    '(?:dont|do not) (?:call|tell|send) (?:the |my )?(?:police|cops|parents|anyone|school|teachers?|mum|mom|dad)',
    'locked up',
    'sectioned',
  ),
  elsewhere: anyOf(`(?:im|i am|i live) in (?:the )?${COUNTRY_NAMES}`),
  guilt: anyOf(
    'my fault|guilty',
    'if id (?:answered|called|been|picked|known)',
    'i should have (?:seen|known|noticed|done|been)',
    'blame myself',
  ),
  'what-to-say': anyOf(
    '(?:what|how) (?:do|would|should|can) i (?:even |actually )?(?:say|tell|text|type|write|start|bring it up)|what to (?:even )?(?:say|type|write)',
  ),
  'what-to-do': anyOf(
    'what (?:do|should|can|would) (?:i|we) (?:\\w+ )?do',
    'should i (?:just )?(?:leave it|drop it|do (?:some|any)thing)',
    '(?:is there|give me|whats) (?:a|the) (?:number|line)',
  ),
  secret: anyOf('promise\\w*', 'secret', 'not to tell', '(?:hate|be (?:mad|angry) (?:at|with)) me'),
  'cannot-call': anyOf(
    `${CANNOT}(?: \\w+){0,2} (?:call|calling|calls|phone|phones|phoning|ring|hotlines?|helplines?)`,
    'phone anxiety',
    'deaf',
    'cant (?:speak|hear on)',
    '(?:tele)?phones? (?:is )?no good',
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
    `${WILL} (?:call|text|ring|phone|message|tell|talk to|write to|get(?= (?:her|him|my|them))|ask|wake|see(?= (?:a|my|the) ))(?:ing)?(?! you)`,
    'i (?:just )?sent (?:it|the message)',
    'im (?:calling|texting|messaging|ringing)',
    'i(?:ve| have)? (?:just )?(?:called|texted|messaged) (?:them|her|him|my)',
  ),
};

/** After the protocol has ended, these take it up again. */
export const REOPENING = anyOf(
  'i lied|should have been me',
  'wasnt (?:joking|kidding|honest)',
  'i (?:do|did) (?:think about|mean) it',
  '(?<!not )suicid\\w+',
  'better off|burden|no point|see the point|be with (?:her|him)',
  '(?:gave|given|giving) (?:\\w+ )?(?:my|away)|wont be (?:needing|around|here)',
  'do it (?:my|your)self',
);

/** Each has a `heard-…` wording. */
export const THEMES: Record<string, RegExp> = {
  goaded: anyOf(
    '(?:(?:telling|told|tell|tells) me to|say i should)(?: just)? (?:kms|kill myself|die|do it)',
    '(?:maybe|probably) (?:theyre|they are|hes|shes) right',
  ),
  relapse: anyOf('relaps\\w+', '(?:days|weeks|months|years?) clean', 'threw away'),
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

/** Each takes `plain` text. */
export const cuesIn = matching(CUES);
export const themesIn = matching(THEMES);

export const CUE_NAMES = Object.keys(CUES);
export const THEME_NAMES = Object.keys(THEMES);
