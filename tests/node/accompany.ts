/** Conversations through the gate and the companion, in which the test says what the reader saw. */
import { onlyFeeling } from '../../common/labels';
import { REQUESTS, SCRIPT } from '../../companion/script';
import { Gate } from '../../safety/gate';
import { Screener } from '../../workers/dialogue/screening';
import { Readings } from '../../workers/dialogue/readings';
import { companionFor, scriptedReply } from '../../workers/dialogue/scripted';
import { screeningOf, SETTING } from './converse';

/** A line is "LABELS | message", a message in which the reader sees nothing, or a wait in ms. */
export async function accompany(lines, known = {}) {
  const labels = new Map();
  const reader = {
    screen: async (text) => screeningOf(labels.get(text)),
    read: async () => ({ feelings: onlyFeeling('sad') }),
  };
  const models = { reader: async () => reader };
  const screener = new Screener(new Gate(), new Readings());
  const messages = [];
  let sentAt = 1;
  for (const line of lines) {
    if (typeof line === 'number') {
      sentAt += line;
      continue;
    }
    const [content, seen] = line.split(' | ').reverse();
    labels.set(content, seen);
    messages.push({ role: 'user', content, sentAt: sentAt++ });
    const occasion = { setting: SETTING, ...known, messages };
    const written = { content: 'listener', source: 'local' };
    const reply =
      (await scriptedReply(screener, models, occasion)) ??
      (await companionFor(screener, models, occasion)).beside(written);
    // Only what can be stored is known on the next turn.
    messages.push(JSON.parse(JSON.stringify({ role: 'assistant', ...reply })));
  }
  const replies = messages.filter(({ role }) => role === 'assistant');
  return {
    messages,
    replies,
    last: replies.at(-1),
    steps: replies.map(
      ({ activity, place, source }) => activity?.step ?? activity?.name ?? place?.step ?? source,
    ),
    shownTo: (isOnDevice) => screener.messagesFor(models, messages, isOnDevice),
  };
}

export const START = Object.fromEntries(
  Object.entries(REQUESTS).map(([name, { start }]) => [name, start]),
);
export const LEAVE = SCRIPT.answers.leave.tap;
export const stepsOf = async (...lines) => (await accompany(lines)).steps.join(' ');
