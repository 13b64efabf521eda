/** The package's API over a runtime, wherever that got its weights. */
import pLimit from 'p-limit';
import type { Reply as InnerReply } from '../common/conversation';
import { InputError } from '../common/errors';
import type {
  Attune,
  Conversation,
  ConversationOptions,
  RemoteOptions,
  Reply,
  SendOptions,
} from '../types';
import { Chat } from '../workers/dialogue/chat';
import { classifyText } from '../workers/dialogue/classify';
import { Dialogue } from '../workers/dialogue/dialogue';
import { Directory } from '../workers/dialogue/directory';
import type { Embed } from '../workers/weights/matcher';
import type { Paper } from '../workers/writers/paper/pair';
import { baseUrlOf, keyOf, PROMPTS, type Remote } from '../common/remote/endpoint';
import type { Runtime } from '../workers/weights/runtime';
import type { WriterChoice } from '../workers/writers';
import { isOpen } from '../safety/hours';
import { COUNTRIES } from '../safety/lines';
import { servicesOf, type Site } from '../safety/site';
import { TOPICS } from './labels';

export interface Engine {
  runtime: Runtime;
  /** The paper's weight set, if that is what was loaded. */
  paper?: Paper | undefined;
  /** An organisation's services, with the rest of its config. */
  directory?: Directory | undefined;
}

/** A remote model if one is named, and otherwise whichever weights were loaded. */
export function writerFor({ paper }: Engine, remote: Remote | undefined): WriterChoice {
  return remote ? { kind: 'remote', ...remote } : { kind: paper ? 'paper' : 'listener' };
}

/** A reply as a caller gets it, with the service on its card. */
export function shownReply(
  { content, source, choices, resource: name }: InnerReply,
  site: Site,
): Reply {
  const service = servicesOf(site).find((each) => each.name === name);
  const { about, call, text, keyword, chat, email, link } = service ?? {};
  const resource = service && {
    name: service.name,
    about,
    call,
    text,
    keyword,
    chat,
    email,
    link,
    isOpen: isOpen(service, Date.now()),
  };
  return {
    role: 'assistant',
    content,
    source,
    ...(choices && { choices }),
    ...(resource && { resource }),
  };
}

const WEIGHT_SETS = ['default', 'large', 'paper'] as const;

/** TensorFlow.js has one backend in a thread. */
let isLoaded = false;

/** For callers with no type checker. */
function textOf(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  throw new TypeError(`${name} must be a string.`);
}

function oneOf<Name extends string>(names: readonly Name[], value: string, name: string): Name {
  const found = names.find((each) => each === value);
  if (found) return found;
  throw new InputError(`${name} must be one of ${names.join(', ')}.`);
}

function remoteOf({ endpoint, model, key, prompt = 'attune' }: RemoteOptions): Remote {
  return {
    baseUrl: baseUrlOf(textOf(endpoint, 'The endpoint')),
    model: textOf(model, 'The model'),
    key: keyOf(key),
    prompt: oneOf(PROMPTS, prompt, 'The prompt'),
  };
}

function conversationOf(engine: Engine, options: ConversationOptions): Conversation {
  const { country, seed, remote, messages = [], notes = [] } = options;
  if (remote && engine.directory?.site.remoteModels === false)
    throw new InputError('The config has remoteModels: false, so there can be no remote model.');
  if (!Array.isArray(notes)) throw new TypeError('The notes must be a list.');
  const chat = new Chat(new Dialogue(engine.runtime, engine), {
    country: country === undefined ? undefined : oneOf(COUNTRIES, country, 'The country'),
    seed,
    notes: notes.map((note) => textOf(note, 'A note')),
    writer: writerFor(engine, remote && remoteOf(remote)),
  });
  const unread = messages.map(({ role, content, source }) => ({
    role: oneOf(['user', 'assistant'], role, "A message's role"),
    content: textOf(content, "A message's content"),
    source,
  }));
  const inOrder = pLimit(1);

  async function take(text: string, following: SendOptions): Promise<Reply> {
    for (let next; (next = unread[0]); unread.shift()) {
      if (next.role === 'user') chat.say(next.content);
      else await chat.recall(next.content, next.source);
    }
    chat.say(textOf(text, 'The message'), Date.now());
    const reply = await chat.answer(remote ? following : { ...following, onText: undefined });
    if (reply.source !== 'remote') following.onText?.(reply.content);
    return shownReply(reply, chat.site);
  }

  return {
    get messages() {
      return [...chat.messages, ...unread].map(({ role, content, source }) => ({
        role,
        content,
        ...(source && { source }),
      }));
    },
    send: (text, following = {}) => inOrder(take, text, following),
  };
}

export async function attuneOf(
  weightSet = 'default',
  site: Site | undefined,
  open: (weightSet: (typeof WEIGHT_SETS)[number]) => Promise<Engine & { embed: Embed }>,
): Promise<Attune> {
  const chosen = oneOf(WEIGHT_SETS, weightSet, 'The weight set');
  if (isLoaded) throw new InputError('Attune is loaded already. Use that one, or close it first.');
  isLoaded = true;
  let engine: Engine | undefined;
  try {
    const { embed } = (engine = await open(chosen));
    await (engine.paper ? engine.runtime.warmReaders() : engine.runtime.warmUp());
    await engine.paper?.warmUp();
    engine.directory = site && new Directory(site, embed);
    await engine.directory?.warmUp();
  } catch (error) {
    await engine?.runtime.close();
    isLoaded = false;
    throw error;
  }
  const { runtime, paper, directory } = engine;
  let closing: Promise<void> | undefined;
  return {
    get backend() {
      return runtime.backend ?? 'wasm';
    },
    async classify(text) {
      const [read, topic] = await classifyText(runtime, textOf(text, 'The text'), paper);
      return {
        ...read,
        topic: (read.risk !== 'none' && TOPICS.find((each) => each === topic)) || null,
        isReadable: topic !== 'foreign' && topic !== 'unreadable',
      };
    },
    conversation: (options = {}) => conversationOf({ runtime, paper, directory }, options),
    close: () =>
      (closing ??= runtime.close().then(() => {
        isLoaded = false;
      })),
  };
}
