/** Puts an organisation's settings in force. Apart from `site.ts`, which needs no protocol. */
import { PROTOCOL } from './script';
import { SITE, type Site } from './site';

/** The page and the worker each call this once, before the gate is first asked. */
export function adopt(site: Site): void {
  Object.assign(SITE, site);
  Object.assign(PROTOCOL, site.protocol);
}
