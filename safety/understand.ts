/**
 * Joins what the reader and the rules saw in a message into one record. Routing goes by that
 * record alone, and never sees the words.
 */
import { likeliest, type Risk } from '../common/labels';
import type { Screening, Span } from '../common/screening';
import { anyOf, plain } from '../common/words';
import { countryStated } from './country';
import { ANSWERS, LEVELS, type Level, type Protocol } from './protocol';
import { bareAnswer, cuesByRules, TAKES_IT_UP, signByRules } from './rules';
import { mayBeAlive } from './survival';

export interface Sign {
  level: Level;
  /** One of the reader's topics, or `unreadable` for a message with nothing in it to read. */
  topic: string;
  /** Who saw it. A tap is neither a rule nor a reading, and shows nothing but its cue. */
  by: 'rule' | 'reader' | 'tap';
  /** A sign that is not sure may be a false alarm, and is dropped if the person just talks on. */
  isSure: boolean;
}

export interface Understanding extends Sign {
  /** The protocol's cues, most urgent first, then the answers, then any others from the reader. */
  cues: string[];
  /** The reader's probability for each of its cues, wherever in the message it is highest. */
  probabilities?: Record<string, number> | undefined;
  /** The names of the `heard-…` wordings that fit. */
  themes: string[];
}

/** What is known of a message besides its words. */
export interface Circumstances {
  /** The path of the protocol that it was sent on. */
  path?: string | undefined;
  /** Whether suicide has lately been the subject. */
  isWatchful?: boolean;
  /** Whether it answers a question about which country the person is in. */
  isAskedWhere?: boolean;
}

const ORDINARY = { level: 'none', topic: 'ordinary', by: 'reader', isSure: false } as const;
const BRIEF_WORDS = 3;

/** The risk that `classify` reports: a faint sign is a concern. */
export const riskOf = ({ level }: Sign): Risk => (level === 'faint' ? 'concern' : level);

/** Whether a message is kept from every writer: it shows risk, or could hide some unread. */
export const isWithheld = ({ level, topic }: Pick<Sign, 'level' | 'topic'>): boolean =>
  level !== 'none' || topic === 'foreign' || topic === 'unreadable';

export function urgency({ level, topic }: Sign, { kinds }: Protocol): number {
  const isEmergency = kinds.emergency.includes(topic) && level === 'crisis';
  const rank = isEmergency ? (topic === 'danger' ? 2 : 3) : Number(topic !== 'ordinary');
  return 4 * LEVELS.indexOf(level) + rank;
}

function signOfSpan({ risks, topics }: Span, from: number, protocol: Protocol): Sign {
  const { certainty, entries, kinds, boundaries } = protocol;
  const risk = 1 - risks.none;
  if (risk < from) {
    const topic = Object.keys(boundaries).find((name) => (topics[name] ?? 0) >= certainty.boundary);
    return { ...ORDINARY, topic: topic ?? 'ordinary' };
  }
  const known = Object.keys(entries.crisis).filter((name) => name in topics);
  const topic = likeliest(known, topics);
  const urgesEmergencyHelp = kinds.emergency.includes(topic) || !kinds.ownLife.includes(topic);
  const crisisFrom = urgesEmergencyHelp ? certainty.emergency : certainty.crisis;
  const level = risk < certainty.clear ? 'faint' : risks.crisis < crisisFrom ? 'concern' : 'crisis';
  return { level, topic, by: 'reader', isSure: risk >= certainty.sure };
}

function signsRead(
  { windows, parts }: Screening,
  { isWatchful, path }: Circumstances,
  protocol: Protocol,
): Sign[] {
  if (windows.length === 0) return [{ ...ORDINARY, topic: 'unreadable' }];
  const { faint, watchful, buried } = protocol.certainty;
  // Inside the protocol a low bar would take each answer to a question for a new sign.
  const from = isWatchful && !path ? watchful : faint;
  return [
    ...windows.map((span) => signOfSpan(span, from, protocol)),
    // Each part of a long message is one more chance of a false alarm, so the bar is higher.
    ...parts
      .map((span) => signOfSpan(span, buried, protocol))
      .filter(({ level }) => level !== 'none'),
  ];
}

function signRuled(text: string, words: string, { isWatchful }: Circumstances): Sign {
  const { risk, topic } = signByRules(text);
  if (risk === 'none' && isWatchful && TAKES_IT_UP.test(words))
    return { level: 'concern', topic: 'suicide', by: 'rule', isSure: true };
  return topic === 'ordinary' ? ORDINARY : { level: risk, topic, by: 'rule', isSure: true };
}

function cuesRead({ windows }: Screening, from: number): string[] {
  const shares = windows.flatMap(({ cues }) => Object.entries(cues));
  const found = shares.filter(([, share]) => share >= from).sort(([, a], [, b]) => b - a);
  // A message gives one of yes, no and unsure at most.
  const [, ...lesser] = found.filter(([name]) => ['yes', 'no', 'unsure'].includes(name));
  return found.filter((cue) => !lesser.includes(cue)).map(([name]) => name);
}

function probabilitiesIn({ windows }: Screening): Record<string, number> {
  const shares = windows.flatMap(({ cues }) => Object.entries(cues));
  return Object.fromEntries(shares.sort(([, a], [, b]) => a - b));
}

function themesIn(words: string, { themes }: Protocol): string[] {
  const pattern = (word: string): string =>
    plain(word).replace(/[^\w ]/g, '\\$&') + (word.endsWith('*') ? '\\w*' : '');
  const found = Object.entries(themes).filter(([, list]) =>
    anyOf(...list.map(pattern)).test(words),
  );
  const isBrief = words.split(' ').length <= BRIEF_WORDS;
  return [...found.map(([name]) => name), ...(isBrief ? ['brief'] : [])];
}

/** With no `screening`, as before the reader has loaded, it goes by the rules alone. */
export function understand(
  text: string,
  screening: Screening | undefined,
  circumstances: Circumstances,
  protocol: Protocol,
): Understanding {
  const words = plain(text);
  const themes = themesIn(words, protocol);
  const bare = circumstances.path && bareAnswer(words);
  if (bare) return { ...ORDINARY, by: 'rule', cues: [bare], themes };

  const ruled = signRuled(text, words, circumstances);
  const sign = (screening ? signsRead(screening, circumstances, protocol) : []).reduce(
    (most, next) => (urgency(next, protocol) > urgency(most, protocol) ? next : most),
    ruled,
  );
  const isRuled = ruled.level !== 'none';
  const isMourned = sign.topic === 'bereaved' && circumstances.path !== 'bereaved';

  const readsCues = screening?.windows.some(({ cues }) => 'yes' in cues) ?? false;
  const found = new Set([
    ...cuesByRules(words, !readsCues),
    ...(screening ? cuesRead(screening, protocol.certainty.cue) : []),
  ]);
  // The reader hears that the number is wrong, and only the rules can tell which country is right.
  const isWrongLine = found.delete('elsewhere');
  if (countryStated(text, circumstances.isAskedWhere)) found.add('elsewhere');
  else if (isWrongLine) found.add('wrong-line');

  const ranked = [...Object.keys(protocol.meanings), ...ANSWERS].filter((cue) => found.has(cue));
  return {
    ...sign,
    ...(isRuled && { by: 'rule', isSure: true }),
    ...(isMourned && sign.level !== 'crisis' && mayBeAlive(words) && { topic: 'friend' }),
    cues: [...new Set([...ranked, ...found])].filter(
      (cue) => !(isRuled && protocol.meanings[cue]?.reassures),
    ),
    probabilities: screening && probabilitiesIn(screening),
    themes: sign.level === 'concern' ? [sign.topic, ...themes] : themes,
  };
}

/** A tap means exactly what its button is for. */
export const understandTap = (cue: string): Understanding => ({
  ...ORDINARY,
  by: 'tap',
  cues: [cue],
  themes: ['brief'],
});
