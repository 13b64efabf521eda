/** `attune reply`: answers conversations in JSON Lines, or chats in the terminal. */
import { createInterface } from 'node:readline';
import * as z from 'zod/mini';
import { shownReply, writerFor, type Engine } from '../api/attune';
import { Dialogue } from '../workers/dialogue/dialogue';
import { keyVariableFor, type Remote } from '../common/remote/endpoint';
import { InputError } from '../common/errors';
import { SCRIPT } from '../companion/script';
import { RemoteError } from '../workers/writers/remote/failures';
import { aiNotice, noticeSchedule } from '../safety/notice';
import { summaryOf } from '../safety/own-lines';
import { answerEachLine, type BatchOptions } from './batch';
import { Chat, type ChatOptions } from '../workers/dialogue/chat';
import { topThree } from './classify';
import { parseJson } from './lines';

export interface ReplyOptions extends ChatOptions, BatchOptions {
  remote?: Remote | undefined;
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
    notes: z.optional(z.array(z.string('must be a string'), 'must be a list')),
  },
  'must be like {"messages": […]}',
);

async function answerConversation(
  newChat: (notes?: string[]) => Chat,
  line: string,
): Promise<string> {
  const given = parseJson(line, input);
  const chat = newChat(given.notes);
  const messages: object[] = [];
  for (const [index, message] of given.messages.entries()) {
    if (message.role === 'user') chat.say(message.content);
    else await chat.recall(message.content, message.source);
    messages.push(message);
    if (message.role === 'user' && given.messages[index + 1]?.role !== 'assistant') {
      messages.push(shownReply(await chat.answer(), chat.site));
    }
  }
  return JSON.stringify({ ...given, messages });
}

/** A server's text must not be able to steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** Gives the function that answers each line that a person types. */
function talk(chat: Chat): (content: string) => Promise<string> {
  const isNoticeDue = noticeSchedule();
  const remind = (): void => {
    if (isNoticeDue(Date.now())) console.error(`${aiNotice(chat.site.name)} Ctrl+D ends the chat.`);
  };
  remind();
  return async (content) => {
    remind();
    chat.say(content, Date.now());
    const reply = await chat.answer();
    const feelings = ['local', 'remote'].includes(reply.source) && chat.messages.at(-2)?.feelings;
    const read = reply.paper ? `group: ${reply.paper.group}` : feelings && topThree(feelings);
    const choices = reply.choices ? `\n  [${reply.choices.join('] [')}]` : '';
    const offer = reply.offer ? `\n  ${SCRIPT.exercises[reply.offer]?.offer ?? ''}` : '';
    const { resource } = shownReply(reply, chat.site);
    const card = resource ? `\n  ${summaryOf(resource)}` : '';
    return `${read ? `  (${read})\n` : ''}${chat.site.name ?? 'Attune'}: ${printable(reply.content)}${card}${offer}${choices}`;
  };
}

/** A message that a remote model failed to answer stays in the conversation, and goes with the next. */
function explain(error: unknown): void {
  if (!(error instanceof RemoteError || error instanceof InputError)) throw error;
  console.error(error.message);
}

async function chatInTerminal(answer: (content: string) => Promise<string>): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.setPrompt('\nYou: ');
  terminal.prompt();
  for await (const line of terminal) {
    if (line.trim() !== '') await answer(line).then(console.log, explain);
    process.stdout.write(terminal.getPrompt());
  }
  console.log();
}

export async function reply(engine: Engine, options: ReplyOptions): Promise<void> {
  if (options.remote && engine.directory?.site.remoteModels === false)
    throw new InputError('The config has remoteModels: false, so there can be no --endpoint.');
  await engine.directory?.warmUp();
  const dialogue = new Dialogue(engine.runtime, engine);
  const { remote } = options;
  const writer = writerFor(engine, remote);
  if (remote)
    console.error(
      `Messages${remote.key ? ` and ${keyVariableFor(remote.baseUrl)}` : ''} are sent to ${remote.baseUrl}.`,
    );
  else if (writer.kind === 'paper')
    console.error("These are a paper's research models, and they reply poorly.");
  const newChat = (notes?: string[]): Chat => new Chat(dialogue, { ...options, writer, notes });
  if (options.json) return answerEachLine((line) => answerConversation(newChat, line), options);
  const answer = talk(newChat());
  return process.stdin.isTTY ? chatInTerminal(answer) : answerEachLine(answer, options);
}
