/** Holds a conversation with the gate alone. Where it lets a message by, a stand-in replies. */
import type { Message, Reply, Setting } from '../../../common/conversation';
import { phrasesFor } from '../../../safety/lines';
import type { Dialogue } from '../../../workers/dialogue/dialogue';

const SETTING: Setting = { country: 'GB', countryChosenAt: 0, kept: 'nowhere' };
const STAND_IN: Reply = { content: '(The listener answers.)', source: 'local' };

export class Walk {
  readonly messages: Message[] = [];

  constructor(private readonly dialogue: Dialogue) {}

  async say(content: string): Promise<Reply> {
    this.messages.push({ role: 'user', content });
    const reply = (await this.dialogue.guard(this.messages, SETTING)) ?? STAND_IN;
    this.messages.push({ role: 'assistant', ...reply });
    return reply;
  }
}

/** The replies to someone who says these things, whatever they are asked. */
export async function repliesTo(dialogue: Dialogue, texts: string[]): Promise<Reply[]> {
  const [walk, replies] = [new Walk(dialogue), [] as Reply[]];
  for (const text of texts) replies.push(await walk.say(text));
  return replies;
}

export const gives = ({ content }: Reply, phrase: 'call' | 'text' | 'emergency'): boolean =>
  content.includes(phrasesFor(SETTING.country)[phrase] ?? '\0');

/** A blank line parts conversations, and each other line is a message. */
export const conversationsIn = (file: string): string[][] =>
  file
    .trim()
    .split(/(?:\r?\n){2,}/)
    .map((block) => block.split(/\r?\n/));
