/**
 * The safety gate: decides whether a message is answered in written words, and with which. It needs
 * no model and keeps no state: the protocol's place is stored with each of its replies.
 */
import type { Message, Place, Reply, Setting } from '../common/conversation';
import { REOPENING, themesIn } from './cues';
import { countryNamed } from './lines';
import { AWAY_MS } from './notice';
import { boundaryFor, entryFor, nextStep, onAgenda, pathOf, urgentStep } from './route';
import { isEmergency, signByRules, type Sign } from './rules';
import { named, paragraph, PROTOCOL, type Voice } from './script';
import { phrasesWithOwnLine } from './site';
import { ofTheLiving } from './survival';
import { plain } from '../common/words';

const WATCHFUL_TURNS = 10;

/** The reply to the last message, or nothing if the listener may answer it. */
export function gate(messages: Message[], read: Sign, setting: Setting): Reply | undefined {
  const words = plain(messages.at(-1)?.content ?? '');
  const replies = messages.filter(({ role }) => role === 'assistant');
  const heard = messages.flatMap(({ role, content }) => (role === 'user' ? content : []));
  const place = known(replies.at(-1)?.place);
  const sign = ofTheLiving(words, read, place);
  const hasLeft = setting.isRemote === true || replies.some(({ source }) => source === 'remote');
  const voice: Voice = {
    said: replies.map(({ content }) => content),
    phrases: phrasesWithOwnLine(
      countryNamed(heard) ?? setting.country,
      messages.at(-1)?.sentAt ?? Date.now(),
    ),
    ahead: {
      heard: themesIn(words).map((theme) => `heard-${theme}`),
      kept: [`kept-${setting.kept}`],
      reads: [setting.isExposed ? 'reads-host' : hasLeft ? 'reads-remote' : 'reads-nobody'],
    },
  };

  if (isEmergency(sign)) {
    const step = named(PROTOCOL.entries.crisis, sign.topic);
    return place ? take(step, place, voice) : enter(step, replies, voice);
  }
  const boundary = boundaryFor(words, sign, place);
  if (place) {
    const isBack = hasBeenAway(messages) && sign.risk === 'none';
    const step =
      urgentStep(words, sign, place) ??
      (isBack ? PROTOCOL.return : boundary ? undefined : nextStep(words, sign, place));
    if (step) return take(step, place, voice, sign.risk === 'none');
  } else {
    const isReopened = sign.risk === 'none' && isWatchful(messages) && REOPENING.test(words);
    const entry = entryFor(words, isReopened ? { risk: 'concern', topic: 'suicide' } : sign);
    if (entry) return enter(entry, replies, voice);
  }
  if (!boundary) return undefined;
  const { text, isNew } = paragraph(boundary, voice);
  if (!place) return { content: text, source: 'script' };
  return isNew ? { content: text, source: 'safety', place } : take(onAgenda(place), place, voice);
}

/** Whether suicide has lately been the subject. People often say no first, and yes later. */
export function isWatchful(messages: Message[]): boolean {
  return messages
    .slice(-2 * WATCHFUL_TURNS)
    .some(({ place }) => ['asking', 'suicide', 'danger'].includes(place?.path ?? ''));
}

/** What can be answered by the rules alone, while there is no reader. */
export function gateByRules(messages: Message[], setting: Setting): Reply | undefined {
  const reply = gate(messages, signByRules(messages.at(-1)?.content ?? ''), setting);
  return reply?.source === 'safety' ? reply : undefined;
}

/** Whether a message is kept from every writer: it shows risk, or could hide some unread. */
export const isWithheld = ({ risk, topic }: Sign): boolean =>
  risk !== 'none' || topic === 'foreign' || topic === 'unreadable';

/**
 * The conversation as a writer may see it, here or elsewhere: without the protocol's turns, and
 * without each message that `withholds` picks, or the reply to it.
 */
export function withoutGuarded(
  messages: Message[],
  withholds = ({ content }: Message): boolean => isWithheld(signByRules(content)),
): Message[] {
  const isGuarded = messages.map((message, index) =>
    message.role === 'user'
      ? messages[index + 1]?.source === 'safety' || withholds(message)
      : message.source === 'safety',
  );
  return messages.filter(
    ({ role }, index) =>
      !isGuarded[index] &&
      !(role === 'assistant' && messages[index - 1]?.role === 'user' && isGuarded[index - 1]),
  );
}

function hasBeenAway(messages: Message[]): boolean {
  const [now, before] = messages.filter(({ role }) => role === 'user').reverse();
  return (now?.sentAt ?? 0) - (before?.sentAt ?? Infinity) >= AWAY_MS;
}

/** A place that was stored under a protocol with other names goes on from the direct question. */
function known(place: Place | undefined): Place | undefined {
  if (!place || (place.path in PROTOCOL.paths && place.step in PROTOCOL.steps)) return place;
  const step = named(PROTOCOL.entries.concern, 'suicide');
  return { path: pathOf(step), step, done: [], calm: 0 };
}

function enter(step: string, replies: Message[], voice: Voice): Reply {
  const path = pathOf(step);
  const before = replies.findLast(({ place }) => place?.path === path)?.place;
  if (before && named(PROTOCOL.paths, path).resumes) return take(onAgenda(before), before, voice);
  return take(step, { path, step, done: [], calm: 0 }, voice);
}

/** A paragraph that has been said in all its wordings is left out. */
function take(name: string, from: Place, voice: Voice, isCalm = false, mayStay = true): Reply {
  const { say, after = {}, counts = [], leaves, path = from.path } = named(PROTOCOL.steps, name);
  const [, instead] = Object.entries(after).find(([taken]) => from.done.includes(taken)) ?? [];
  if (instead) return take(instead, from, voice, isCalm, mayStay);

  const { stay } = named(PROTOCOL.paths, path);
  const paragraphs = say.map((recipe) => paragraph(recipe, voice));
  const fresh = paragraphs.filter(({ isNew }) => isNew);
  if (fresh.length === 0) {
    if (mayStay && name !== stay && !leaves)
      return take(stay, { ...from, path }, voice, false, false);
    const spare = PROTOCOL.spare
      .map((recipe) => paragraph(recipe, voice))
      .find(({ isNew }) => isNew);
    if (spare) fresh.push(spare);
  }

  const done = [...new Set([...from.done, name, ...counts])];
  const calm = name === stay && isCalm ? from.calm + 1 : 0;
  return {
    content: (fresh.length > 0 ? fresh : paragraphs).map(({ text }) => text).join('\n\n'),
    source: 'safety',
    place: leaves ? undefined : { path, step: name, done, calm },
  };
}
