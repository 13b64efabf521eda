/** A long history, for the checks that need one. */
import { FEELINGS } from '../../common/labels';
import { seededRandom } from '../../common/random';

const YEAR_MS = 365 * 86_400_000;
export const NOW = new Date('2026-03-28T12:00:00Z').getTime();

/** A year of turns, each a message and its reply. The last half are one conversation, and the rest have ten each. */
export function archiveOf(messages) {
  const [random, count, conversations] = [seededRandom(1), messages / 2, []];
  for (let i = 0; i < count; i++) {
    if (i % 10 === 0 && i <= count / 2) conversations.push({ id: `c${i}`, turns: [] });
    conversations.at(-1).turns.push({
      id: `t${i}`,
      sentAt: Math.round(NOW - YEAR_MS * (1 - i / count)),
      content: `Something happened at work today and I keep thinking about it, number ${i}.`,
      feelings: Object.fromEntries(FEELINGS.map((feeling) => [feeling, random() / 16])),
      reply: {
        content: 'That sounds like a lot to carry. What happened?',
        source: 'local',
        stopped: false,
      },
    });
  }
  return { format: 'attune-export', version: 1, exportedAt: '', conversations, unread: [] };
}

export const shown = (page, text, selector = 'main') =>
  page.waitForFunction(
    ([within, words]) => [...document.querySelectorAll(within)].at(-1)?.textContent.includes(words),
    [selector, text],
  );
