/** Takes up the settings that `attune export-site` has put in the page, if any. */
import { SITE, SITE_ELEMENT, type Site } from '../safety/site';

const json = document.getElementById(SITE_ELEMENT)?.textContent;
if (json) Object.assign(SITE, JSON.parse(json) as Site);

export { SITE };
