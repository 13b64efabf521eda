/** The turn's use of the safety gate: what it answers itself, and what it keeps from every writer. */
import type { Message, Reply, Setting } from '../../common/conversation';
import type { Gate } from '../../safety/gate';
import { contextOf, forWriter } from '../../safety/history';
import { signByRules } from '../../safety/rules';
import { isWithheld, urgency, type Understanding } from '../../safety/understand';
import type { Models } from '../weights/runtime';
import type { Readings } from './readings';

export function isWithheldByRules(text: string): boolean {
  const { risk, topic } = signByRules(text);
  return isWithheld({ level: risk, topic });
}

export class Screener {
  constructor(
    private readonly gate: Gate,
    private readonly readings: Readings,
  ) {}

  /** What the last message shows, read with the turns before it. */
  async understand(models: Models, messages: Message[]): Promise<Understanding> {
    const text = messages.at(-1)?.content ?? '';
    const screening = await this.readings.screen(models, text, contextOf(messages));
    return this.gate.understand(messages, screening);
  }

  /** The gate's reply to the last message, which is the user's, if it has one. */
  async guard(models: Models, messages: Message[], setting: Setting): Promise<Reply | undefined> {
    const { gate } = this;
    let heard = await this.understand(models, messages);
    // An earlier message that was never answered may not have met the gate.
    for (let end = messages.length - 1; messages[end - 1]?.role === 'user'; end--) {
      const earlier = await this.understand(models, messages.slice(0, end));
      const isGraver = urgency(earlier, gate.protocol) > urgency(heard, gate.protocol);
      if (earlier.level !== 'none' && isGraver) heard = earlier;
    }
    const reply = gate.answer(messages, heard, setting);
    const text = messages.at(-1)?.content ?? '';
    if (!reply?.place?.handBack || gate.isMereAnswer(text)) return reply;
    return { ...reply, heldFeelings: (await this.readings.read(models, text)).feelings };
  }

  /** The messages that a writer may see. */
  async messagesFor(models: Models, messages: Message[], isOnDevice: boolean): Promise<Message[]> {
    const withheld = new Set<number>();
    for (const [index, { role, content }] of messages.entries()) {
      const source = messages[index + 1]?.source;
      if (role !== 'user' || source === 'safety') continue;
      // A message that a writer answered has passed the reader before, so only the rules see it again.
      const isHeld =
        source === 'local' || source === 'remote'
          ? (this.readings.on(content).isWithheldByRules ??= isWithheldByRules(content))
          : await this.withholds(models, messages.slice(0, index + 1), index < messages.length - 1);
      if (isHeld) withheld.add(index);
    }
    return forWriter(messages, {
      withholds: (index) => withheld.has(index),
      isMereAnswer: (text) => this.gate.isMereAnswer(text),
      isOnDevice,
    });
  }

  /** The notes that a writer may see. */
  async notesFor(models: Models, notes: string[]): Promise<string[]> {
    const passed: string[] = [];
    for (const content of notes)
      if (!(await this.withholds(models, [{ role: 'user', content }], true))) passed.push(content);
    return passed;
  }

  /** Whether the last message is kept back. The verdict on an earlier turn's is reached once. */
  private async withholds(
    models: Models,
    messages: Message[],
    isSettled: boolean,
  ): Promise<boolean> {
    const known = this.readings.on(messages.at(-1)?.content ?? '');
    const verdicts = (known.withheld ??= new Map<string, boolean>());
    const key = JSON.stringify(contextOf(messages));
    const settled = isSettled ? verdicts.get(key) : undefined;
    const verdict = settled ?? isWithheld(await this.understand(models, messages));
    verdicts.set(key, verdict);
    return verdict;
  }
}
