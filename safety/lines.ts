/** The crisis lines in `lines.yaml`: whose country it is, and how to say and to reach its line. */
import data from './lines.yaml';

export interface Line {
  name: string;
  operator: string;
  call: string[];
  text?: string;
  keyword?: string;
  emergency: string;
  site: string;
  children?: { operator: string; call: string };
  zones: string[];
}

export const LINES = data as {
  listed: string;
  directory: string;
  countries: Record<string, Line>;
};

/** Stands for any country that has no line in the table. */
export const ELSEWHERE = 'other';
export const COUNTRIES = [...Object.keys(LINES.countries), ELSEWHERE];

/** The time zone decides, since half the world's browsers say en-US. Without one, the language. */
export function guessCountry(zone: string | undefined, languages: readonly string[]): string {
  const isIn = (name: string): boolean =>
    name === zone || (name.endsWith('/') && zone?.startsWith(name) === true);
  const found = Object.entries(LINES.countries).find(([, { zones }]) => zones.some(isIn));
  if (found) return found[0];
  if (zone?.includes('/') && !zone.startsWith('Etc/')) return ELSEWHERE;
  const region = languages.map((tag) => /-([A-Z]{2})\b/.exec(tag)?.[1]).find(Boolean);
  return COUNTRIES.find((country) => country === region) ?? ELSEWHERE;
}

const REGIONS = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

/** The English name of any country, with a line or without. */
export const countryName = (code: string): string | undefined =>
  code === ELSEWHERE ? undefined : REGIONS.of(code);

const withArticle = (name = 'your country'): string =>
  /^United |(?:lands|pines|amas|dives|Republic)$/.test(name) ? `the ${name}` : name;

/** What the protocol's `{placeholders}` stand for. */
export function phrasesFor(country: string): Record<string, string> {
  const { directory } = LINES;
  const line = LINES.countries[country];
  const writeElsewhere = `look for a text or chat line at ${directory}`;
  const children = line?.children
    ? `call ${line.children.operator} on ${line.children.call}`
    : `find a children's line at ${directory}`;
  if (!line) {
    return {
      call: `find a crisis line near you at ${directory}`,
      hours: 'Many are free, and open day and night.',
      text: writeElsewhere,
      emergency: 'your local emergency number',
      children,
      directory,
      country: withArticle(countryName(country)),
    };
  }
  const { operator, call, text, keyword, emergency } = line;
  const numbers = call.join(' or ');
  const whom = call.some((number) => operator.includes(number)) ? '' : `${operator} on `;
  return {
    call: `call ${text === numbers ? 'or text ' : ''}${whom}${numbers}`,
    hours: "It's free, and open day and night.",
    text: text ? `text ${keyword ? `${keyword} to ` : ''}${text}` : writeElsewhere,
    emergency,
    children,
    directory,
    country: withArticle(line.name),
  };
}

export const telLink = (number: string): string => `tel:${number.replace(/\(0\)|[^\d+]/g, '')}`;
export const siteLink = (site: string): string => `https://${site}`;

export function smsLink({
  text,
  keyword,
}: Partial<Record<'text' | 'keyword', string | undefined>>): string {
  return `sms:${text?.replace(/\(0\)|[^\d+]/g, '') ?? ''}${keyword ? `?body=${keyword}` : ''}`;
}

export interface Piece {
  text: string;
  href?: string;
}

const LINKS = new Map<string, string>([
  [LINES.directory, siteLink(LINES.directory)],
  ...Object.values(LINES.countries).flatMap(
    (line): [string, string][] =>
      [
        ...[line.call, line.emergency, line.children?.call ?? []]
          .flat()
          .map((number): [string, string] => [number, telLink(number)]),
        ...(line.text && !line.call.includes(line.text) ? [[line.text, smsLink(line)]] : []),
      ] as [string, string][],
  ),
]);

/** Cuts scripted wording into plain text, and the numbers and sites that can be tapped. */
export function withLinks(wording: string, own: [text: string, href: string][] = []): Piece[] {
  const links = new Map([...LINKS, ...own]);
  const longestFirst = [...links.keys()].sort((a, b) => b.length - a.length);
  const linked = new RegExp(
    `(?<!\\w)(${longestFirst.map((text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|')})(?!\\w)`,
  );
  return wording.split(linked).map((text, index, pieces) => {
    const href = links.get(text);
    if (!href) return { text };
    const isToText = /(?<!or )text $/i.test(pieces[index - 1] ?? '') && href.startsWith('tel:');
    return { text, href: isToText ? smsLink({ text }) : href };
  });
}
