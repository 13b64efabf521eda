/** What an organisation sets for its own copy of the site, with `attune export-site --config`. */
import { isOpen } from './hours';
import { LINES, phrasesFor } from './lines';
import type { Protocol } from './protocol';

export interface OwnLine {
  name: string;
  call: string;
  /** With none, it is offered in every country. */
  country?: string | undefined;
  /** With none, it is always open. */
  hours?: string[] | undefined;
  timeZone?: string | undefined;
}

export interface Site {
  organisation?: string | undefined;
  remoteModels: boolean;
  lines: OwnLine[];
  protocol?: Protocol | undefined;
}

/** The id of the JSON in an exported page. */
export const SITE_ELEMENT = 'attune-site';

/** A copy that no organisation has configured. */
export const PLAIN_SITE: Site = { remoteModels: true, lines: [] };

export const ownLinesIn = ({ lines }: Site, country: string): OwnLine[] =>
  lines.filter((line) => (line.country ?? country) === country);

export const isOpenAt = ({ hours, timeZone }: OwnLine, at: number): boolean =>
  !hours || isOpen(hours, timeZone, at);

/** An own line is offered while it is open, and the country's line always. */
export function phrasesWithOwnLine(
  site: Site,
  country: string,
  at: number,
): Record<string, string> {
  const phrases = phrasesFor(country);
  const own = ownLinesIn(site, country).find((line) => isOpenAt(line, at));
  if (!own) return phrases;
  const operator = LINES.countries[country]?.operator;
  return {
    ...phrases,
    call: `call ${own.name} on ${own.call} (open now) or ${phrases.call ?? ''}`,
    hours: operator ? `${operator} is free, and open day and night.` : (phrases.hours ?? ''),
  };
}
