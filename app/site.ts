/** The settings that `attune export-site` has put in the page, if any. */
import { PLAIN_SITE, SITE_ELEMENT, type Site } from '../safety/site';

const json = document.getElementById(SITE_ELEMENT)?.textContent;

export const SITE = json ? (JSON.parse(json) as Site) : PLAIN_SITE;
