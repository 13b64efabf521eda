/** Chooses the protocol's next step. `words` is always a message made `plain`. */
import type { Place } from '../common/conversation';
import { answersIn } from './answers';
import { cuesIn, REOPENING } from './cues';
import { signByRules, type Sign } from './rules';
import { named, PROTOCOL } from './script';

/** These come before an answer: "yes, and I have the pills here" is not just a yes. */
const URGENT_CUES = [
  'harmed',
  'another',
  'baby',
  'go-near',
  'driving',
  'method',
  'danger',
  'medicine',
  'drowsy',
  'means',
  'decided',
  'urge',
  'threatened',
  'near',
  'strangled',
  'unreachable',
  'unwell',
  'leaving',
  'helped',
  'safer',
];
/** The reader sees no context, and takes fright at these. The path's own step for them comes first. */
const EXPLAINING_CUES = [
  'another',
  'baby',
  'go-near',
  'medicine',
  'urge',
  'leaving',
  'helped',
  'safer',
];
/** The cues whose own steps take the place of a topic's first. */
const OPENING_CUES: Record<string, string[]> = {
  suicide: ['harmed', 'method', 'medicine'],
  danger: ['harmed', 'method', 'medicine'],
  abuse: ['baby', 'strangled'],
  violence: ['baby'],
};
/** A cue that makes a concern about its topic a crisis. */
const WORSENED_BY: Record<string, string> = { eating: 'unwell', friend: 'unreachable' };
/** The paths, and the topics, in which the person's own life is the subject. */
const OWN_LIFE = ['suicide', 'danger'];
/** The reader takes fright at a bare denial, so its alarm overrules only one longer than this. */
const BARE_DENIAL_WORDS = 4;

const OTHER_PERSON = /\b(?:he|she|they|hes|shes|him|her|his|them|their|my fault)\b/;
const HURT_BY_ANOTHER =
  /\b(?:hit|beat|hurt|kill|chok|strangl|threaten|attack|touch)\w* (?:me|us)\b/;

const OWN_DEATH = /\b(?:die|dying|dead|death|life|live|alive|wake|exist\w*|end|here|gone)\b/;

export function pathOf(step: string): string {
  return named(PROTOCOL.steps, step).path ?? '';
}

export function onAgenda({ path, done }: Place): string {
  const { agenda, stay } = named(PROTOCOL.paths, path);
  return agenda.find((step) => !done.includes(step)) ?? stay;
}

/** The step that answers a sign, if any does. */
export function entryFor(words: string, { risk, topic }: Sign): string | undefined {
  const cues = cuesIn(words);
  const cue = OPENING_CUES[topic]?.find((name) => cues.includes(name));
  if (cue) return named(PROTOCOL.cues, cue);
  return PROTOCOL.entries[cues.includes(WORSENED_BY[topic] ?? '') ? 'crisis' : risk][topic];
}

/** The fixed answer for a topic. In the protocol, talk of police or a counsellor is part of it. */
export function boundaryFor(
  words: string,
  { risk, topic }: Sign,
  place?: Place,
): string | undefined {
  const isAside =
    ['ai', 'therapist', 'privacy', 'legal'].includes(topic) &&
    !/\b(?:you|u|your|youre|this|these|here)\b/.test(words);
  return risk === 'none' && !(place && isAside) ? PROTOCOL.boundaries[topic] : undefined;
}

/** The reader sees one message, and can't tell who is in danger. The path so far can. */
function inContext(words: string, sign: Sign, { path }: Place): Sign {
  if (sign.risk === 'none' || signByRules(words).risk !== 'none') return sign;
  if (path === 'abuse' && sign.topic === 'friend') return { ...sign, topic: path };
  if (path === 'friend' && OTHER_PERSON.test(words)) return { ...sign, topic: 'friend' };
  const isMisread = sign.topic === 'abuse' && !HURT_BY_ANOTHER.test(words);
  if (isMisread && OWN_LIFE.includes(path))
    return { ...sign, topic: sign.risk === 'crisis' ? 'danger' : 'suicide' };
  return isMisread && path === 'bereaved' ? { risk: 'concern', topic: path } : sign;
}

/** What the rules take as risk is never a retraction, a step to safety or a way out. */
function trustedCues(words: string): string[] {
  const doubted = signByRules(words).risk === 'none' ? [] : ['mistake', ...EXPLAINING_CUES];
  return cuesIn(words).filter((cue) => !doubted.includes(cue));
}

function stepForCue(cues: string[], { path }: Place): string | undefined {
  const steps = { ...PROTOCOL.cues, ...named(PROTOCOL.paths, path).cues };
  return cues.map((cue) => steps[cue]).find(Boolean);
}

/** Whatever was asked, a turn for the worse is answered first. */
export function urgentStep(words: string, read: Sign, place: Place): string | undefined {
  const sign = inContext(words, read, place);
  const cues = trustedCues(words);
  const asked = sign.topic === 'medical' ? ['unwell'] : [];
  const urgent = [...cues, ...asked].filter(
    (cue) => URGENT_CUES.includes(cue) && stepForCue([cue], place),
  );
  const byCue = stepForCue(urgent, place);
  const isExplained =
    cues.includes('mistake') || urgent.some((cue) => EXPLAINING_CUES.includes(cue));
  const entry = sign.risk === 'none' || isExplained ? undefined : entryFor(words, sign);
  const path = entry && pathOf(entry);
  if (path === 'danger' && place.path !== 'danger') return entry;
  // A symptom can wait behind a yes to the question of suicide, or behind a new crisis.
  const isYes = named(PROTOCOL.steps, place.step).direct && answersIn(words).includes('yes');
  const canWait =
    urgent[0] === 'unwell' &&
    (isYes || (path === 'suicide' && place.path !== path && place.path !== 'danger'));
  if (byCue && !canWait) return byCue;
  if (!path) return undefined;

  if (OWN_LIFE.includes(place.path)) {
    return sign.risk === 'crisis' && sign.topic === 'abuse' ? entry : undefined;
  }
  const { answers = {}, direct } = named(PROTOCOL.steps, place.step);
  if (direct && OWN_LIFE.includes(sign.topic)) return undefined;
  if (sign.risk === 'crisis') return entry;
  // The answer to a question comes before a new concern, which may be only an echo of its words.
  const isAnswer = answersIn(words).some((answer) => answer in answers || answer === 'no');
  // On these paths any pain can read as a faint sign, so the words must bear it out.
  const isEcho =
    ['self-harm', 'abuse', 'friend'].includes(place.path) &&
    path === 'asking' &&
    !OWN_DEATH.test(words) &&
    !REOPENING.test(words);
  return isEcho || path === place.path || (isAnswer && place.path !== 'asking') ? undefined : entry;
}

/** The answer to "are you thinking of suicide?". A denial is a no, unless the message belies it. */
function directAnswer(words: string, { risk, topic }: Sign): string | undefined {
  const given = answersIn(words).find((answer) => ['yes', 'no', 'unsure'].includes(answer));
  if (given && given !== 'no') return given;
  if (trustedCues(words).includes('mistake')) return 'no';
  if (risk === 'none' || !OWN_LIFE.includes(topic)) return given;
  const isBelied =
    signByRules(words).risk !== 'none' ||
    (risk === 'crisis' && words.split(' ').length > BARE_DENIAL_WORDS);
  if (given && !isBelied) return given;
  return risk === 'crisis' ? 'yes' : 'unsure';
}

/** Gives nothing when the listener may take over. */
export function nextStep(words: string, sign: Sign, place: Place): string | undefined {
  const { answers = {}, direct, discreet } = named(PROTOCOL.steps, place.step);
  const isFlagged = sign.risk !== 'none';
  const waysOut = isFlagged
    ? ['move-on', ...(OWN_LIFE.includes(place.path) ? [] : ['goodbye'])]
    : [];
  const cues = trustedCues(words).filter((cue) => !waysOut.includes(cue));
  const byAnswer = (...names: string[]): string | undefined =>
    names.map((name) => answers[name]).find(Boolean);

  if (discreet) {
    if (isFlagged)
      return OWN_LIFE.includes(sign.topic) ? byAnswer('flagged') : entryFor(words, sign);
    const movingOn = cues.includes('move-on') ? PROTOCOL.cues['move-on'] : undefined;
    return byAnswer(...answersIn(words)) ?? movingOn ?? byAnswer('other');
  }
  const answer = direct ? directAnswer(words, sign) : undefined;
  if (answer) return byAnswer(answer) ?? onAgenda(place);
  const step = stepForCue(cues, place) ?? byAnswer(...answersIn(words), 'other');
  if (step) return step;

  const { stay, calmTurns = Infinity } = named(PROTOCOL.paths, place.path);
  const next = onAgenda(place);
  // Whoever has spoken of ending their life leaves only by asking to, whatever the path is now.
  const mayLeave = !isFlagged && !place.done.includes('line') && place.calm >= calmTurns;
  return next === stay && mayLeave ? undefined : next;
}
