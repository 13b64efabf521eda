/** The turn's use of the safety gate: what it answers itself, and what it keeps from every writer. */
import type { Message, Reply, Setting } from '../../common/conversation';
import type { Reader } from '../../models/reader/reader';
import { gate, isWatchful, isWithheld, withoutGuarded } from '../../safety/gate';
import { signByRules } from '../../safety/rules';
import { signOf, urgency } from '../../safety/signs';
import type { Models } from '../weights/runtime';
import type { Utterance } from '../writers/writer';
import { followFeelings } from './feelings';
import type { Readings } from './readings';

export class Screening {
  constructor(private readonly readings: Readings) {}

  /** The gate's reply to the last message, which is the user's, if it has one. */
  async guard(models: Models, messages: Message[], setting: Setting): Promise<Reply | undefined> {
    const content = messages.at(-1)?.content ?? '';
    const reading = await this.readings.read(models, content);
    // Inside the protocol a low bar would take each answer to a question for a new sign.
    const isBarLow = isWatchful(messages) && !messages.at(-2)?.place;
    let sign = signOf(content, reading, isBarLow);
    // An earlier message that was never answered may not have met the gate.
    const waiting = messages.slice(messages.findLastIndex(({ role }) => role !== 'user') + 1, -1);
    for (const { content: text } of waiting) {
      const earlier = signOf(text, await this.readings.read(models, text));
      if (earlier.risk !== 'none' && urgency(earlier) > urgency(sign)) sign = earlier;
    }
    return gate(messages, sign, setting);
  }

  /** The messages that a writer may see. */
  async messagesFor(models: Models, messages: Message[]): Promise<Message[]> {
    const withheld = new Set<Message>();
    for (const [index, message] of messages.entries()) {
      const { role, content } = message;
      const source = messages[index + 1]?.source;
      if (role !== 'user' || source === 'safety') continue;
      // A message that a writer answered has passed the reader before, so only the rules see it again.
      const isHeld =
        source === 'local' || source === 'remote'
          ? (this.readings.on(content).isWithheldByRules ??= isWithheld(signByRules(content)))
          : await this.withholds(models, content);
      if (isHeld) withheld.add(message);
    }
    return withoutGuarded(messages, (message) => withheld.has(message));
  }

  /** The notes that a writer may see. */
  async notesFor(models: Models, notes: string[]): Promise<string[]> {
    const passed: string[] = [];
    for (const note of notes) if (!(await this.withholds(models, note))) passed.push(note);
    return passed;
  }

  private async withholds(models: Models, text: string): Promise<boolean> {
    const known = this.readings.on(text);
    return (known.isWithheld ??= isWithheld(signOf(text, await this.readings.read(models, text))));
  }
}

/** The conversation as a writer takes it, screened by the rules alone. */
export function readFeelings(
  reader: Pick<Reader, 'read'>,
  messages: Message[],
): Promise<Utterance[]> {
  return followFeelings(reader, withoutGuarded(messages));
}
