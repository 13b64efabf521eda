/** The dialogue engine: the turn pipeline that the page and the command line share. */
import { InputError } from '../models/errors';
import { EMOTIONS, likeliest, type Emotion, type Feelings } from '../models/labels';
import { follow } from '../models/mood';
import type { Reader, Reading } from '../models/reader';
import type { Occasion } from './faults';
import { writeLocally, type LocalOptions } from './local-reply';
import { lengthProblem, type Message, type Reply, type Setting } from './protocol';
import { streamReply, type Streaming } from './remote/client';
import type { Remote, Sent } from './remote/endpoint';
import { requestFor } from './remote/prompts';
import type { Runtime } from './runtime';
import { gate, isWatchful, withoutGuarded } from './safety/gate';
import { signOf } from './safety/signs';
import { SegmentMemory, type Said, type SegmentStore } from './segment-memory';

export interface TurnOptions extends LocalOptions, Streaming {
  setting: Setting;
  /** Writes the reply in the listener's place. */
  remote?: Remote | undefined;
  /** The feelings in the message being answered. */
  onFeelings?: (feelings: Feelings) => void;
  /** Called just before a request leaves the device. */
  onSent?: (sent: Sent) => void;
}

/** A conversation that the gate has let by, as a generator may see it. */
export interface Heard {
  transcript: Said[];
  /** The emotion in its last message. */
  emotion: Emotion;
}

export class Dialogue {
  private readonly memory: SegmentMemory;

  constructor(
    private readonly runtime: Runtime,
    store?: SegmentStore,
  ) {
    this.memory = new SegmentMemory(store);
  }

  /** Answers the last message, which is the user's. A stop gives nothing, but never stops the gate. */
  async reply(messages: Message[], options: TurnOptions): Promise<Reply | undefined> {
    const { remote, setting } = options;
    const heard = await this.hear(remote ? messages : messages.map(abridged), setting);
    if ('source' in heard) return heard;
    const occasion = occasionOf(heard.transcript);
    options.onFeelings?.(occasion.feelings);
    if (options.signal?.aborted) return undefined;
    return remote
      ? writeRemotely(heard, remote, options)
      : this.writeFromMemory(heard, occasion, options);
  }

  /** Reads the last message, and gives the gate's reply to it if there is one. */
  hear(messages: Message[], setting: Setting): Promise<Reply | Heard> {
    return this.runtime.run(async (models) => {
      const reader = await models.reader();
      const { content } = lastOf(messages);
      const reading = await reader.read(content);
      const read = async (text: string): Promise<Reading> =>
        text === content ? reading : reader.read(text);
      return (
        guard(messages, reading, setting) ?? {
          transcript: await readFeelings({ read }, messages),
          emotion: likeliest(EMOTIONS, reading.emotions),
        }
      );
    });
  }

  /** What the gate alone would answer. */
  async guard(messages: Message[], setting: Setting): Promise<Reply | undefined> {
    return guard(messages, await this.read(lastOf(messages).content), setting);
  }

  async emotionIn(text: string): Promise<Emotion> {
    return likeliest(EMOTIONS, (await this.read(text)).emotions);
  }

  /** Adds a saved reply to the memory, so that the next turn encodes only its own message. */
  remember(messages: Message[]): Promise<void> {
    return this.runtime.run(async (models) => {
      const transcript = await readFeelings(await models.reader(), messages.map(abridged));
      await this.memory.recall(await models.listener(), transcript);
    });
  }

  private read(text: string): Promise<Reading> {
    return this.runtime.run(async (models) => (await models.reader()).read(text));
  }

  private writeFromMemory(
    { transcript }: Heard,
    occasion: Occasion,
    options: LocalOptions,
  ): Promise<Reply | undefined> {
    return this.runtime.run(async (models) => {
      const listener = await models.listener();
      const before = this.memory.encodedTokens;
      const memory = await this.memory.recall(listener, transcript, options.signal);
      if (options.signal?.aborted) return undefined;
      const reply = await writeLocally(listener, memory, occasion, options);
      return reply && { ...reply, encodedTokens: this.memory.encodedTokens - before };
    });
  }
}

/** Not a task of the runtime, which would run it twice if the GPU failed. */
async function writeRemotely(
  { transcript, emotion }: Heard,
  remote: Remote,
  options: TurnOptions,
): Promise<Reply | undefined> {
  const sent = requestFor(transcript, emotion, remote);
  options.onSent?.(sent);
  const streamed = await streamReply(remote, sent, options);
  if (!streamed) return undefined;
  return {
    content: streamed.content,
    source: 'remote',
    sent,
    cutShort: streamed.cutShort || undefined,
  };
}

/** A remote reply can be longer than all of the listener's memory, which gets only this much of it. */
const ABRIDGED_CHARACTERS = 240;

function abridged(message: Message): Message {
  if (message.source !== 'remote' || message.content.length <= ABRIDGED_CHARACTERS) return message;
  const start = message.content.slice(0, ABRIDGED_CHARACTERS);
  return { ...message, content: /^[^]*[.!?](?=\s)/.exec(start)?.[0] ?? start };
}

function lastOf(messages: Message[]): Message {
  const last = messages.at(-1);
  if (last?.role !== 'user') throw new InputError('There is no message from the user to answer.');
  const problem = messages.map(({ content }) => lengthProblem(content)).find(Boolean);
  if (problem) throw new InputError(problem);
  return last;
}

function guard(messages: Message[], reading: Reading, setting: Setting): Reply | undefined {
  // Inside the protocol a low bar would take each answer to a question for a new sign.
  const isBarLow = isWatchful(messages) && !messages.at(-2)?.place;
  return gate(messages, signOf(messages.at(-1)?.content ?? '', reading, isBarLow), setting);
}

/** The conversation as a generator takes it. */
export function readFeelings(reader: Pick<Reader, 'read'>, messages: Message[]): Promise<Said[]> {
  return followFeelings(reader, withoutGuarded(messages));
}

/** Reads each of the user's messages in the light of the last. */
export async function followFeelings(
  reader: Pick<Reader, 'read'>,
  messages: Message[],
): Promise<Said[]> {
  const transcript: Said[] = [];
  let before: Feelings | undefined;
  for (const { role, content, feelings } of messages) {
    if (role === 'user') before = feelings ?? follow(before, (await reader.read(content)).feelings);
    transcript.push({ content, feelings: role === 'user' ? (before ?? null) : null });
  }
  return transcript;
}

function occasionOf(transcript: Said[]): Occasion {
  const feelings = transcript.at(-1)?.feelings;
  if (!feelings) throw new Error('The gate let through a message that it holds back.');
  const texts = (said: Said[]): string[] => said.map(({ content }) => content);
  return {
    feelings,
    heard: texts(transcript.filter((message) => message.feelings)),
    said: texts(transcript.filter((message) => !message.feelings)),
  };
}
