/** Finds the numbers and addresses in an organisation's own words, so that a page can make links of them. */
import { telLink } from '../safety/lines';
import { waysTo } from '../safety/own-lines';
import { servicesOf, type Site } from '../safety/site';
import { addressOf } from './parse-values';

const EMAIL = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const ADDRESS =
  /(?<![\w@.-])(?:https?:\/\/)?(?:[a-z\d-]+\.)+[a-z]{2,}\b(?:[/?#]\S*[\w/=])?(?![\w@])/g;
const NUMBER = /(?<![\w/=-])(?:\+\d+ ?)?(?:\(\d+\) ?)?\d[\d -]{5,}\d\b/g;
const DATES = /^\d{4}-(?:\d\d-\d\d|\d{4})$/;

export function linksOf(site: Site): [text: string, href: string][] {
  const wording = Object.values(site.protocol?.wordings ?? {})
    .flat()
    .join('\n');
  const found = (
    pattern: RegExp,
    hrefOf: (text: string) => string | undefined,
  ): [string, string][] =>
    (wording.match(pattern) ?? []).flatMap((text) => {
      const href = hrefOf(text);
      return href ? [[text, href]] : [];
    });
  // Of a number that takes both calls and texts, the call comes last, and so stands.
  const ways = servicesOf(site).flatMap(waysTo).toReversed();
  return [
    ...new Map([
      ...found(NUMBER, (text) => (DATES.test(text) ? undefined : telLink(text))),
      ...found(ADDRESS, addressOf),
      ...found(EMAIL, (text) => `mailto:${text}`),
      ...ways.map(({ shown, href }): [string, string] => [shown, href]),
    ]),
  ];
}
