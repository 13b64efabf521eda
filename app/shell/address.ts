/** Addresses. They are in the URL's fragment, so any static host will do, and never hold words. */

export interface Address {
  /** The first part, such as `journal`. */
  name: string;
  /** The other parts, such as the view and the day in `#journal/week/2026-03-09`. */
  path: string[];
}

export function parseAddress(fragment: string): Address {
  try {
    const [name = '', ...path] = fragment.replace(/^#/, '').split('/').map(decodeURIComponent);
    return { name, path };
  } catch {
    return { name: '', path: [] };
  }
}

/** The address of a conversation, or of the message in it that was sent at `sentAt`. */
export function chatAddress(conversation: string, sentAt?: number): string {
  return `#chat/${encodeURIComponent(conversation)}${sentAt === undefined ? '' : `/${sentAt}`}`;
}
