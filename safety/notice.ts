/** Fixed words around the conversation. The AI notice comes at its start, and every three hours. */

export const aiNotice = (name = 'Attune'): string =>
  `${name} is an AI, not a person, a therapist or a crisis service.`;

/** After this long, someone else may be holding the phone. */
export const AWAY_MS = 2 * 60 * 60 * 1000;

const EVERY_MS = 3 * 60 * 60 * 1000;

/** Gives a function that takes each message's time in order, and says if a notice is due with it. */
export function noticeSchedule(): (sentAt: number) => boolean {
  let last = -Infinity;
  return (sentAt) => {
    if (sentAt - last < EVERY_MS) return false;
    last = sentAt;
    return true;
  };
}
