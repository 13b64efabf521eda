/**
 * The safety gate: decides whether a message is answered in written words, and with which. It needs
 * no model and keeps no state: the protocol's place is stored with each of its replies.
 */
import type { Message, Place, Reply, Setting } from '../common/conversation';
import type { Screening } from '../common/screening';
import { plain } from '../common/words';
import { asForMinors, hasSaidIsAMinor } from './age';
import { isAskedWhere, whereabouts } from './country';
import { hasBeenAway, isWatchful, lastReply, placeLeftAtRisk } from './history';
import { LINES } from './lines';
import { named, SHIPPED_PROTOCOL, type Protocol } from './protocol';
import { onAgenda, pathOf, routeInside, routeOutside, type Route } from './route';
import { bareAnswer } from './rules';
import { afterEmergency, firstWay, openFor, phrasesWith } from './own-lines';
import { PLAIN_SITE, type OwnLine, type Purpose, type Site } from './site';
import { choicesFor, speak } from './speak';
import { isWithheld, understand, understandTap, type Understanding } from './understand';
import { paragraph, type Voice } from './wording';

export class Gate {
  readonly protocol: Protocol;
  /** The protocol's, in the site's own name. */
  readonly wordings: Protocol['wordings'];

  constructor(readonly site: Site = PLAIN_SITE) {
    this.protocol = site.protocol ?? SHIPPED_PROTOCOL;
    const renamed = (text: string): string =>
      text.replace(/\bAttune\b/g, (name) => site.name ?? name);
    this.wordings = Object.fromEntries(
      Object.entries(this.protocol.wordings).map(([name, texts]) => [name, texts.map(renamed)]),
    );
  }

  /** What the last message shows. `screening` is the reader's, of it in its `contextOf`. */
  understand(messages: Message[], screening?: Screening): Understanding {
    const { protocol } = this;
    const text = messages.at(-1)?.content ?? '';
    const place = this.placeIn(messages);
    const tapped = place && this.tapFor(text);
    if (tapped) return understandTap(tapped);
    const circumstances = {
      path: place?.path,
      isWatchful: isWatchful(messages, protocol),
      isAskedWhere: isAskedWhere(place),
    };
    return understand(text, screening, circumstances, protocol);
  }

  /** The reply to the last message, or nothing if a writer may answer it. */
  answer(messages: Message[], heard: Understanding, setting: Setting): Reply | undefined {
    const { protocol } = this;
    const place = this.placeIn(messages) ?? this.placeToReturnTo(messages, heard);
    const route = place
      ? routeInside(protocol, heard, place, hasBeenAway(messages))
      : routeOutside(protocol, heard);
    if (!route.step && !route.boundary) {
      if (!place) return undefined;
      // A remote model is not shown the first message, so a mere "no" leaves it nothing to answer.
      const isEmpty =
        setting.isRemote && place.handBack && this.isMereAnswer(messages.at(-1)?.content ?? '');
      if (!isEmpty && !isWithheld(heard)) return undefined;
      route.step = isEmpty ? named(protocol.cues, 'mistake') : onAgenda(protocol, place);
    }
    const { country, isGuess } = whereabouts(messages, setting);
    const open = (...purposes: Purpose[]): OwnLine[] =>
      openFor(purposes, this.site, country, messages.at(-1)?.sentAt ?? Date.now());
    const lines = this.isUntroubled(route, place, heard)
      ? open('listening', 'crisis')
      : open('crisis');
    const voice = this.voiceFor(messages, heard, setting, phrasesWith(lines, country));
    const spoken = this.follow(route, place, messages, heard, voice);
    const isUrgent = protocol.kinds.emergency.includes(spoken.place?.path ?? '');
    const followed = isUrgent ? withEmergencyNumber(spoken, voice) : spoken;
    const reply = this.isEmergency(followed, heard)
      ? withOwnLine(followed, open('emergency'), voice)
      : followed;
    const note = !(country in LINES.countries) ? 'no-line' : isGuess ? 'guessed' : undefined;
    return note && !reply.place?.isQuiet ? withCountryNote(reply, note, voice) : reply;
  }

  /** What can be answered by the rules alone, while there is no reader. */
  answerByRules(messages: Message[], setting: Setting): Reply | undefined {
    const reply = this.answer(messages, this.understand(messages), setting);
    return reply?.source === 'safety' ? reply : undefined;
  }

  /** Whether a message says nothing but its answer to the protocol. */
  isMereAnswer(text: string): boolean {
    return (this.tapFor(text) ?? bareAnswer(plain(text))) !== undefined;
  }

  /** Whether no trouble has been named, so that a listening line will do. */
  private isUntroubled(
    { step = '' }: Route,
    place: Place | undefined,
    { cues }: Understanding,
  ): boolean {
    const path = this.protocol.steps[step]?.path ?? place?.path;
    if (cues.includes('number')) return false;
    return path ? this.protocol.kinds.checking.includes(path) : cues.includes('person');
  }

  /** A crisis of any kind is one, but for thoughts of suicide with no danger now. */
  private isEmergency({ place }: Reply, { level }: Understanding): boolean {
    const { emergency, ownLife } = this.protocol.kinds;
    const { path = '' } = place ?? {};
    return emergency.includes(path) || (level === 'crisis' && !ownLife.includes(path));
  }

  private tapFor(text: string): string | undefined {
    return Object.entries(this.protocol.taps).find(([, label]) => label === text)?.[0];
  }

  /** A place that was stored under a protocol with other names goes on from the direct question. */
  private placeIn(messages: Message[]): Place | undefined {
    const { paths, steps, entries } = this.protocol;
    const place = lastReply(messages)?.place;
    if (!place || (place.path in paths && place.step in steps)) return place;
    const step = named(entries.concern, 'suicide');
    return { path: pathOf(this.protocol, step), step, done: [], calm: 0 };
  }

  private placeToReturnTo(messages: Message[], { cues }: Understanding): Place | undefined {
    const { meanings, paths } = this.protocol;
    const left = placeLeftAtRisk(messages, this.protocol);
    const returns = left && cues.some((cue) => meanings[cue]?.returns?.includes(left.path));
    return returns ? { ...left, step: named(paths, left.path).stay } : undefined;
  }

  private follow(
    { step, boundary = '', handBack }: Route,
    place: Place | undefined,
    messages: Message[],
    heard: Understanding,
    voice: Voice,
  ): Reply {
    const { protocol } = this;
    const isCalm = heard.level === 'none';
    if (step && place) return speak(protocol, step, { ...place, handBack }, voice, isCalm);
    if (step) {
      const path = pathOf(protocol, step);
      const before = messages.findLast((message) => message.place?.path === path)?.place;
      return before && named(protocol.paths, path).resumes
        ? speak(protocol, onAgenda(protocol, before), { ...before, handBack }, voice)
        : speak(protocol, step, { path, step, done: [], calm: 0, handBack }, voice);
    }
    const { text: content, isNew } = paragraph(boundary, voice);
    const isUnread = heard.topic === 'foreign' || heard.topic === 'unreadable';
    if (!place || (place.handBack === 'when-calm' && !isUnread))
      return { content, source: 'script' };
    const staying = { ...place, handBack: undefined };
    if (!isNew) return speak(protocol, onAgenda(protocol, place), staying, voice);
    const choices = choicesFor(protocol, staying, lastReply(messages)?.content ?? '');
    return { content, source: 'safety', place: staying, choices };
  }

  private voiceFor(
    messages: Message[],
    { themes }: Understanding,
    setting: Setting,
    phrases: Voice['phrases'],
  ): Voice {
    const replies = messages.filter(({ role }) => role === 'assistant');
    const hasLeft = setting.isRemote === true || replies.some(({ source }) => source === 'remote');
    return {
      wordings: hasSaidIsAMinor(messages) ? asForMinors(this.wordings) : this.wordings,
      said: replies.map(({ content }) => content),
      phrases,
      ahead: {
        heard: themes.map((theme) => `heard-${theme}`),
        kept: [`kept-${setting.kept}`],
        reads: [setting.isExposed ? 'reads-host' : hasLeft ? 'reads-remote' : 'reads-nobody'],
      },
    };
  }
}

/** Whatever else is being answered, but for a check-in, or a number that is the wrong country's. */
function withEmergencyNumber(reply: Reply, voice: Voice): Reply {
  const hasIt = reply.content.includes(named(voice.phrases, 'emergency'));
  if (hasIt || reply.place?.isQuiet || isAskedWhere(reply.place)) return reply;
  return withParagraph(reply, paragraph('still-urgent', voice).text);
}

/** The first reply with a number in it says whose numbers they are. */
function withCountryNote(reply: Reply, wording: string, voice: Voice): Reply {
  const { text, isNew } = paragraph(wording, voice);
  const givesHelp = ['call', 'text', 'emergency'].some((name) =>
    reply.content.includes(named(voice.phrases, name)),
  );
  if (!isNew || !givesHelp || reply.source !== 'safety' || !reply.place) return reply;
  return withParagraph(reply, text);
}

/** An organisation's emergency line is given once, after the country's number. */
function withOwnLine(reply: Reply, lines: OwnLine[], { phrases, said }: Voice): Reply {
  const way = firstWay(lines);
  if (!way || !reply.content.includes(named(phrases, 'emergency'))) return reply;
  const text = afterEmergency(way.phrase);
  return said.some((each) => each.includes(text)) ? reply : withParagraph(reply, text);
}

/** It goes ahead of any last question. */
function withParagraph(reply: Reply, text: string): Reply {
  const paragraphs = reply.content.split('\n\n');
  const endsInAQuestion = paragraphs.length > 1 && reply.content.endsWith('?');
  const content = paragraphs.toSpliced(endsInAQuestion ? -1 : paragraphs.length, 0, text);
  return { ...reply, content: content.join('\n\n') };
}
