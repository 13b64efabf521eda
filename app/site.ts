/** The settings that `attune export-site` has put in the page, if any. */
import { PLAIN_SITE, SITE_ELEMENT, type PageSite } from '../safety/site';

const json = document.getElementById(SITE_ELEMENT)?.textContent;

export const SITE: PageSite = json ? (JSON.parse(json) as PageSite) : PLAIN_SITE;

if (SITE.accent) document.documentElement.style.setProperty('--accent', SITE.accent);
