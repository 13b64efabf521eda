/** An organisation's lines: which to offer for a purpose, and how to say and to reach each. */
import { isOpen } from './hours';
import { LINES, phrasesFor, smsLink, telLink } from './lines';
import type { OwnLine, Purpose, Service, Site } from './site';

export interface Way {
  kind: 'call' | 'text' | 'chat' | 'link' | 'email';
  /** The number or the address, as it is shown. */
  shown: string;
  href: string;
  /** Such as "call Nightline on 01632 960 123". */
  phrase: string;
}

const withoutScheme = (url: string): string => url.replace(/^https?:\/\/|\/$/g, '');

/** The ways to reach a service, the quickest first. */
export function waysTo({ name, call, text, keyword, chat, link, email }: Service): Way[] {
  const way = (kind: Way['kind'], shown: string, href: string, verb: string): Way => ({
    kind,
    shown,
    href,
    phrase: `${verb} ${name} ${kind === 'call' || kind === 'text' ? 'on' : 'at'} ${shown}`,
  });
  return [
    call && way('call', call, telLink(call), 'call'),
    text && way('text', text, smsLink({ text, keyword }), keyword ? `text ${keyword} to` : 'text'),
    chat && way('chat', withoutScheme(chat), chat, 'chat with'),
    link && way('link', withoutScheme(link), link, 'find'),
    email && way('email', email, `mailto:${email}`, 'email'),
  ].filter((each) => typeof each === 'object');
}

/** A card, as one line of text. */
export function summaryOf(service: Service): string {
  const ways = waysTo(service).map(({ kind, shown }) => `${kind} ${shown}`);
  return `${service.name}: ${service.about ? `${service.about} ` : ''}(${ways.join(', ')})`;
}

export const purposeOf = ({ purpose = 'crisis' }: OwnLine): Purpose => purpose;

export const ownLinesIn = ({ lines }: Site, country: string): OwnLine[] =>
  lines.filter((line) => (line.country ?? country) === country);

/** Those that are open for one of these purposes, in the purposes' order. */
export function openFor(purposes: Purpose[], site: Site, country: string, at: number): OwnLine[] {
  const lines = ownLinesIn(site, country);
  return purposes.flatMap((purpose) =>
    lines.filter((line) => purposeOf(line) === purpose && isOpen(line, at)),
  );
}

/** The quickest way of these kinds to the first line that has one. */
export function firstWay(lines: Service[], kinds = ['call', 'text', 'chat']): Way | undefined {
  return lines.flatMap(waysTo).find(({ kind }) => kinds.includes(kind));
}

/** The protocol's placeholders, with one of the open `lines` ahead of the country's, which is always given. */
export function phrasesWith(lines: OwnLine[], country: string): Record<string, string> {
  const phrases = phrasesFor(country);
  const [any, written] = [firstWay(lines), firstWay(lines, ['text', 'chat'])];
  const operator = LINES.countries[country]?.operator;
  return {
    ...phrases,
    ...(any && { call: `${any.phrase} (open now) or ${phrases.call ?? ''}` }),
    ...(any && operator && { hours: `${operator} is free, and open day and night.` }),
    ...(written && { text: `${written.phrase} (open now) or ${phrases.text ?? ''}` }),
  };
}

/** An own emergency line never comes before the country's emergency number. */
export const afterEmergency = (phrase: string): string => `After that, you can also ${phrase}.`;
