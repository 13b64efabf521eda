/** Decides whether a turn points to one of the organisation's services: with a card, or in words too. */
import type { Message, Reply } from '../common/conversation';
import { standingIn } from '../companion/history';
import { countWords, wordsOf } from '../companion/patterns';
import { paragraphs, wording } from '../companion/speak';
import { hoursIn, nextOpen } from '../safety/hours';
import { LINES } from '../safety/lines';
import { waysTo } from '../safety/own-lines';
import { SHIPPED_PROTOCOL } from '../safety/protocol';
import type { Service } from '../safety/site';
import { declines, mayAsk, seeksHelp } from './asking';

/** The least score for a card, and for a written answer in place of a writer's. */
export const FITS = 0;
const SURE = 3;
/** A request of more words comes with a story, which a writer should answer. */
const REQUEST_WORDS = 14;
const OPENS_AT = {
  weekday: 'long',
  day: 'numeric',
  month: 'long',
  hour: '2-digit',
  minute: '2-digit',
} as const;

export interface Found {
  service: Service;
  /** `name` and `request` ask for it in so many words, and a message that only `fits` it does not. */
  by: 'name' | 'request' | 'fit';
}

const hasPhrase = (words: string, phrase: string): boolean => ` ${words} `.includes(` ${phrase} `);

/** The service that a message asks for by its name. It needs no reader. */
export function namedIn(text: string, services: Service[]): Found | undefined {
  const words = wordsOf(text);
  const [service] = services
    // A possessive has lost its apostrophe by now.
    .filter(({ name }) => ['', 's'].some((end) => hasPhrase(words, wordsOf(name) + end)))
    .sort((a, b) => b.name.length - a.name.length);
  if (!service || countWords(text) > REQUEST_WORDS) return undefined;
  const isBare =
    ` ${words} `.replace(/ (?:the|please|pls)(?= )/g, '').trim() === wordsOf(service.name);
  return isBare || seeksHelp(text) ? { service, by: 'name' } : undefined;
}

/** Whoever asks for that line by name wants no other. */
export function namesNationalLine(text: string, country: string): boolean {
  const operator = LINES.countries[country]?.operator;
  return operator !== undefined && hasPhrase(wordsOf(text), wordsOf(operator));
}

export function foundBy(text: string, service: Service, score: number): Found | undefined {
  if (score < FITS || declines(text)) return undefined;
  const isRequest = score >= SURE && seeksHelp(text) && countWords(text) <= REQUEST_WORDS;
  return { service, by: isRequest ? 'request' : 'fit' };
}

/** The whole message, and the last of its sentences that asks for something. */
export function partsToScore(text: string): string[] {
  const asking = text
    .trim()
    .split(/(?<=[.!?])\s+|\n+/)
    .findLast(mayAsk);
  return [...new Set([text.trim(), asking ?? []].flat())];
}

/** While a life may be at stake, or an exercise is under way, only what is named is pointed to. */
export function wantsNoCard(messages: Message[], { place }: Pick<Reply, 'place'> = {}): boolean {
  const { asking, ownLife, emergency } = SHIPPED_PROTOCOL.kinds;
  const isGrave = [...asking, ...ownLife, ...emergency].includes(place?.path ?? '');
  return isGrave || standingIn(messages).open !== undefined;
}

/** A service's card is shown once in a conversation. */
export function withCard(reply: Reply, found: Found | undefined, messages: Message[]): Reply {
  const name = found?.service.name;
  return name && !messages.some(({ resource }) => resource === name)
    ? { ...reply, resource: name }
    : reply;
}

/** By this device's clock. */
function openingOf(service: Service, at: number): string {
  const next = nextOpen(service, at);
  const when = next && new Intl.DateTimeFormat('en-GB', OPENS_AT).format(next);
  return [
    wording('resource-hours', { hours: hoursIn(service, at) }),
    next !== at && wording(when ? 'resource-opens' : 'resource-closed', { when: when || [] }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** How to reach a service. A writer would not know. */
export function directionsTo({ service, by }: Found, at: number): Reply {
  const ways = waysTo(service).map(({ phrase }, index) =>
    index === 0 ? phrase : phrase.replace(service.name, 'them'),
  );
  const content = paragraphs(
    wording(by === 'name' ? 'resource-named' : 'resource', {
      ways: new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(ways),
    }),
    openingOf(service, at),
  );
  return { content, source: 'script', activity: { name: 'resource', took: 'request' } };
}
