/** What an organisation sets for its own copy of Attune, once its config has been checked. */
import type { Opening } from './hours';
import type { Protocol } from './protocol';

export const PURPOSES = ['emergency', 'crisis', 'listening', 'advice'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** A resource or a line: what it is, how to reach it, and how people ask for it. */
export interface Service extends Opening {
  name: string;
  about?: string | undefined;
  call?: string | undefined;
  text?: string | undefined;
  /** The word to send to `text`. */
  keyword?: string | undefined;
  chat?: string | undefined;
  email?: string | undefined;
  link?: string | undefined;
  examples?: string[] | undefined;
}

export interface OwnLine extends Service {
  /** With none, it is a crisis line. */
  purpose?: Purpose | undefined;
  /** With none, it is offered in every country. */
  country?: string | undefined;
}

export interface Site {
  organisation?: string | undefined;
  /** In place of "Attune". */
  name?: string | undefined;
  /** The path of an image: from the working folder, or in an exported page from the page. */
  logo?: string | undefined;
  colour?: string | undefined;
  greeting?: string | undefined;
  /** In place of the guess from the time zone. */
  country?: string | undefined;
  privacyUrl?: string | undefined;
  remoteModels: boolean;
  lines: OwnLine[];
  resources: Service[];
  protocol?: Protocol | undefined;
}

/** What an export puts in its pages. */
export interface PageSite extends Site {
  isExported?: true;
  /** `colour` as a CSS value that can be read on the light page and on the dark. */
  accent?: string | undefined;
  /** The numbers and addresses in the organisation's own words, each with where it leads. */
  links?: [text: string, href: string][];
}

/** The id of the JSON in an exported page. */
export const SITE_ELEMENT = 'attune-site';

/** A copy that no organisation has configured. */
export const PLAIN_SITE: Site = { remoteModels: true, lines: [], resources: [] };

export const servicesOf = ({ lines, resources }: Site): Service[] => [...lines, ...resources];
