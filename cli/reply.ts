/** `attune reply`: answers conversations in JSON Lines, or chats in the terminal. */
import { randomInt } from 'node:crypto';
import { createInterface } from 'node:readline';
import * as z from 'zod/mini';
import { InputError } from '../models/errors';
import { onlyFeeling, type Feeling } from '../models/labels';
import { Dialogue } from '../workers/dialogue';
import { lengthProblem, type Message, type Reply } from '../workers/protocol';
import type { Runtime } from '../workers/runtime';
import { answerEachLine } from './batch';
import { topThree } from './classify';
import { parseJson } from './lines';

export interface ReplyOptions {
  json: boolean;
  seed?: number;
  feeling?: Feeling;
}

const input = z.looseObject(
  {
    messages: z
      .array(
        z.looseObject(
          {
            role: z.enum(['user', 'assistant'], 'must be "user" or "assistant"'),
            content: z.string('must be a string'),
          },
          'must have a role and a content',
        ),
        'must be a list',
      )
      .check(z.minLength(1, 'must not be empty')),
  },
  'must be like {"messages": […]}',
);

/** One conversation, which grows a message at a time. */
class Chat {
  readonly messages: Message[] = [];

  constructor(
    private readonly dialogue: Dialogue,
    private readonly options: ReplyOptions,
  ) {}

  add({ role, content }: Message): void {
    if (role === 'user' && content.trim() === '') throw new InputError('A user message is empty.');
    const problem = lengthProblem(content);
    if (problem) throw new InputError(problem);
    const { feeling } = this.options;
    this.messages.push({ role, content, feelings: feeling && onlyFeeling(feeling) });
  }

  async answer(): Promise<Reply> {
    const { messages } = this;
    const reply = await this.dialogue.reply(messages, {
      seed: (this.options.seed ?? randomInt(2 ** 31)) + messages.length,
      onFeelings: (feelings) => Object.assign(messages.at(-1) ?? {}, { feelings }),
    });
    if (!reply) throw new Error('The reply was stopped.');
    messages.push({ role: 'assistant', content: reply.content });
    return reply;
  }
}

async function answerConversation(chat: Chat, line: string): Promise<string> {
  const given = parseJson(line, input);
  const messages: object[] = [];
  for (const [index, message] of given.messages.entries()) {
    chat.add({ role: message.role, content: message.content });
    messages.push(message);
    if (message.role === 'user' && given.messages[index + 1]?.role !== 'assistant') {
      const { content, source } = await chat.answer();
      messages.push({ role: 'assistant', content, source });
    }
  }
  return JSON.stringify({ ...given, messages });
}

async function say(chat: Chat, content: string): Promise<string> {
  chat.add({ role: 'user', content });
  const reply = await chat.answer();
  const feelings = chat.messages.at(-2)?.feelings;
  return `${feelings ? `  (${topThree(feelings)})\n` : ''}Attune: ${reply.content}`;
}

async function chatInTerminal(chat: Chat): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.setPrompt('\nYou: ');
  terminal.prompt();
  for await (const line of terminal) {
    const problem = lengthProblem(line);
    if (problem) console.error(problem);
    else if (line.trim() !== '') console.log(await say(chat, line));
    process.stdout.write(terminal.getPrompt());
  }
  console.log();
}

export function reply(runtime: Runtime, options: ReplyOptions): Promise<void> {
  const dialogue = new Dialogue(runtime);
  const newChat = (): Chat => new Chat(dialogue, options);
  if (options.json) return answerEachLine((line) => answerConversation(newChat(), line), options);

  console.error('Attune is an AI, not a person or a crisis service. Ctrl+D ends the chat.');
  const chat = newChat();
  if (process.stdin.isTTY) return chatInTerminal(chat);
  return answerEachLine((line) => say(chat, line), options);
}
