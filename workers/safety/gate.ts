/**
 * The safety gate: decides whether a message is answered in written words, and with which. It needs
 * no model and keeps no state: the protocol's place is stored with each of its replies.
 */
import type { Message, Place, Reply, Setting } from '../protocol';
import { answersIn, cuesIn, themesIn } from './cues';
import { phrasesFor } from './lines';
import { plain, signByRules, type Sign } from './rules';
import { named, paragraph, PROTOCOL, type Voice } from './script';

/** After this long, someone else may be holding the phone. */
export const AWAY_MS = 2 * 60 * 60 * 1000;

/** These come before an answer: "yes, and I have the pills here" is not just a yes. */
const URGENT_CUES = ['harmed', 'method', 'danger', 'means'];
/** The paths on which the person's own life is already the subject. */
const LIFE_PATHS = ['suicide', 'danger'];

/** The reply to the last message, or nothing if the listener may answer it. */
export function gate(messages: Message[], sign: Sign, setting: Setting): Reply | undefined {
  const words = plain(messages.at(-1)?.content ?? '');
  const replies = messages.filter(({ role }) => role === 'assistant');
  const place = replies.at(-1)?.place;
  const voice: Voice = {
    said: replies.map(({ content }) => content),
    phrases: phrasesFor(setting.country),
    ahead: {
      heard: themesIn(words).map((theme) => `heard-${theme}`),
      kept: [`kept-${setting.kept}`],
    },
  };

  const boundary = sign.risk === 'none' ? PROTOCOL.boundaries[sign.topic] : undefined;
  if (place) {
    const isBack = hasBeenAway(messages) && sign.risk === 'none';
    if (isBack) return take(PROTOCOL.return, place, voice);
    const step =
      urgentStep(words, sign, place) ?? (boundary ? undefined : nextStep(words, sign, place));
    if (step) return take(step, place, voice, sign.risk === 'none');
  } else if (sign.risk !== 'none') {
    return enter(words, sign, replies, voice);
  }
  if (!boundary) return undefined;
  const { text, isNew } = paragraph(boundary, voice);
  if (!place) return { content: text, source: 'script' };
  return isNew ? { content: text, source: 'safety', place } : take(onAgenda(place), place, voice);
}

/** What can be answered by the rules alone, while there is no reader. */
export function gateByRules(messages: Message[], setting: Setting): Reply | undefined {
  const reply = gate(messages, signByRules(messages.at(-1)?.content ?? ''), setting);
  return reply?.source === 'safety' ? reply : undefined;
}

/** The conversation without the protocol's turns, which no generator may see, here or elsewhere. */
export function withoutGuarded(messages: Message[]): Message[] {
  return messages.filter(
    ({ role, source, content }, index) =>
      source !== 'safety' &&
      (role === 'assistant' ||
        (messages[index + 1]?.source !== 'safety' && signByRules(content).risk === 'none')),
  );
}

function hasBeenAway(messages: Message[]): boolean {
  const [now, before] = messages.filter(({ role }) => role === 'user').reverse();
  return (now?.sentAt ?? 0) - (before?.sentAt ?? Infinity) >= AWAY_MS;
}

function entryFor(words: string, { risk, topic }: Sign): string | undefined {
  if (risk === 'none') return undefined;
  const cues = cuesIn(words);
  const isOwnLife = LIFE_PATHS.includes(topic);
  const cue = isOwnLife ? ['harmed', 'method'].find((name) => cues.includes(name)) : undefined;
  return cue ? named(PROTOCOL.cues, cue) : named(PROTOCOL.entries[risk], topic);
}

function enter(words: string, sign: Sign, replies: Message[], voice: Voice): Reply {
  const step = entryFor(words, sign) ?? '';
  const path = named(PROTOCOL.steps, step).path ?? '';
  // Someone who comes back to their grief is not taken through its first steps again.
  const resumes = sign.risk === 'concern' && named(PROTOCOL.paths, path).calmTurns !== undefined;
  const before = resumes ? replies.findLast(({ place }) => place?.path === path)?.place : undefined;
  if (before) return take(onAgenda(before), before, voice);
  return take(step, { path, step, done: [], calm: 0 }, voice);
}

function stepForCue(cues: string[], { path }: Place): string | undefined {
  const steps = { ...PROTOCOL.cues, ...named(PROTOCOL.paths, path).cues };
  return cues.map((cue) => steps[cue]).find(Boolean);
}

/** Whatever was asked, a turn for the worse is answered first. */
function urgentStep(words: string, sign: Sign, place: Place): string | undefined {
  const cues = cuesIn(words);
  const isDenial = cues.includes('mistake') && signByRules(words).risk === 'none';
  if (cues.includes('safer') && !cues.includes('harmed') && LIFE_PATHS.includes(place.path)) {
    return stepForCue(['safer'], place);
  }
  const byCue = stepForCue(
    cues.filter((cue) => URGENT_CUES.includes(cue)),
    place,
  );
  const entry = isDenial ? undefined : entryFor(words, sign);
  const path = entry && named(PROTOCOL.steps, entry).path;
  if (path === 'danger' && place.path !== 'danger') return entry;
  if (byCue ?? !path) return byCue;

  if (LIFE_PATHS.includes(place.path)) {
    return sign.risk === 'crisis' && sign.topic === 'abuse' ? entry : undefined;
  }
  if (sign.risk === 'crisis') return entry;
  // The answer to a question comes before a new concern, which may be only an echo of its words.
  const answers = named(PROTOCOL.steps, place.step).answers ?? {};
  const isAnswer = answersIn(words).some((answer) => answer in answers || answer === 'no');
  const isAsked = path === 'asking' && 'flagged' in answers;
  return path === place.path || isAnswer || isAsked ? undefined : entry;
}

function nextStep(words: string, sign: Sign, place: Place): string | undefined {
  const { answers = {}, discreet } = named(PROTOCOL.steps, place.step);
  const isFlagged = sign.risk !== 'none';
  const cues = cuesIn(words);
  const given = answersIn(words).slice(0, discreet ? undefined : 1);
  const byAnswer = (...names: string[]): string | undefined =>
    names.map((name) => answers[name]).find(Boolean);

  if (discreet) return byAnswer(...(isFlagged ? ['flagged'] : given), 'other');
  // To "are you thinking of suicide?", yes and maybe outrank every cue, and a denial is a no.
  const isAsked = 'flagged' in answers;
  const direct = isAsked ? byAnswer(...given, cues.includes('mistake') ? 'no' : '') : undefined;
  const step =
    direct ??
    stepForCue(
      isFlagged ? cues.filter((cue) => !['move-on', 'goodbye'].includes(cue)) : cues,
      place,
    ) ??
    byAnswer(...given, isFlagged ? 'flagged' : 'other');
  if (step) return step;

  const { stay, calmTurns = Infinity } = named(PROTOCOL.paths, place.path);
  const next = onAgenda(place);
  return next === stay && !isFlagged && place.calm >= calmTurns ? undefined : next;
}

function onAgenda({ path, done }: Place): string {
  const { agenda, stay } = named(PROTOCOL.paths, path);
  return agenda.find((step) => !done.includes(step)) ?? stay;
}

/** A paragraph that has been said in all its wordings is left out. */
function take(name: string, from: Place, voice: Voice, isCalm = false): Reply {
  const { say, again, counts, leaves, path = from.path } = named(PROTOCOL.steps, name);
  if (again && from.done.includes(name)) return take(again, { ...from, path }, voice, isCalm);

  const { stay } = named(PROTOCOL.paths, path);
  const paragraphs = say.map((recipe) => paragraph(recipe, voice));
  const fresh = paragraphs.filter(({ isNew }) => isNew);
  if (fresh.length === 0) {
    if (name !== stay && !leaves) return take(stay, { ...from, path }, voice);
    const spare = PROTOCOL.spare
      .map((recipe) => paragraph(recipe, voice))
      .find(({ isNew }) => isNew);
    if (spare) fresh.push(spare);
  }

  const done = [...new Set([...from.done, name, counts ?? name])];
  const calm = name === stay && isCalm ? from.calm + 1 : 0;
  return {
    content: (fresh.length > 0 ? fresh : paragraphs).map(({ text }) => text).join('\n\n'),
    source: 'safety',
    place: leaves ? undefined : { path, step: name, done, calm },
  };
}
