/** Stored conversations for the tests of the screens, which need no model. */
import { fixture } from './helpers';

export const NOW = Date.parse('2026-03-20T18:00Z');
const [[, { feelings: ANXIOUS }]] = fixture('database-1');

/** Each message is its text, or the fields of its turn. They are a minute apart. */
export function conversation(id, hoursAgo, messages) {
  return messages.map((message, index) => {
    const turn = {
      version: 1,
      id: `${id}-${index}`,
      conversation: id,
      sentAt: NOW - hoursAgo * 3_600_000 + index * 60_000,
      feelings: ANXIOUS,
      reply: { content: 'Go on.', source: 'local', stopped: false },
      ...(typeof message === 'string' ? { content: message } : message),
    };
    return [[id, turn.sentAt, turn.id], turn];
  });
}

export const numbered = (count, text) =>
  Array.from({ length: count }, (_, index) => `${text} ${index}`);

/** One a day, titled "a talk on day 0" and so on, the latest first. */
export const daily = (count) =>
  numbered(count, 'a talk on day').flatMap((text, index) =>
    conversation(`day${index}`, 24 * index + 1, [text]),
  );
