/** What the page asks the service worker. Either message also shows that the page has started. */
export interface Question {
  type: 'is-waiting' | 'accept';
}

/** What the name of the cache of the site's own files starts with. */
export const SITE_CACHE = 'attune-site-v1-';
