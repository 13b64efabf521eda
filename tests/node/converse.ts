/** Conversations with the gate, in which the test says what the reader saw. */
import { Gate } from '../../safety/gate';
import { SHIPPED_PROTOCOL } from '../../safety/protocol';

export const SETTING = { country: 'GB', countryChosenAt: 0, kept: 'in-browser' };
export const TAPS = SHIPPED_PROTOCOL.taps;

/** `doubtful` is a clear sign of which the reader is not sure. */
const RISKS = {
  none: { none: 1, concern: 0, crisis: 0 },
  faint: { none: 0.4, concern: 0.3, crisis: 0.3 },
  doubtful: { none: 0.1, concern: 0.6, crisis: 0.3 },
  concern: { none: 0, concern: 1, crisis: 0 },
  crisis: { none: 0, concern: 0, crisis: 1 },
};

/** From labels such as "concern.suicide yes means". */
export function screeningOf(labels = '') {
  const words = labels.split(' ').filter(Boolean);
  const [level, topic] = (words.find((word) => word.includes('.')) ?? 'none.ordinary').split('.');
  const cues = Object.fromEntries(
    words.filter((word) => !word.includes('.')).map((cue) => [cue, 1]),
  );
  const topics = Object.fromEntries(
    Object.keys(SHIPPED_PROTOCOL.entries.crisis).map((name) => [name, 0]),
  );
  const span = {
    risks: RISKS[level],
    topics: { ...topics, [topic]: 1 },
    cues: { yes: 0, ...cues },
  };
  return { windows: [span], parts: [] };
}

/** A line is "LABELS | message", a message in which the reader sees nothing, or a wait in ms. */
export function converse(lines, setting = SETTING, gate = new Gate()) {
  const messages = [];
  let sentAt = 1;
  const replies = lines.flatMap((line) => {
    if (typeof line === 'number') return ((sentAt += line), []);
    const [content, labels] = line.split(' | ').reverse();
    messages.push({ role: 'user', content, sentAt: sentAt++ });
    const reply = gate.answer(messages, gate.understand(messages, screeningOf(labels)), setting);
    messages.push({ role: 'assistant', ...(reply ?? { content: 'listener', source: 'local' }) });
    return [messages.at(-1)];
  });
  const steps = replies.map(stepOf);
  return { messages, replies, steps, texts: replies.map(({ content }) => content) };
}

export const stepOf = ({ source, place }) => place?.step ?? (source === 'safety' ? 'left' : source);
