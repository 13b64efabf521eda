/** The dialogue engine: the turn pipeline that the page and the command line share. */
import { InputError } from '../models/errors';
import type { Feelings } from '../models/labels';
import { follow } from '../models/mood';
import type { Reader } from '../models/reader';
import type { Occasion } from './faults';
import { writeLocally, type LocalOptions } from './local-reply';
import { lengthProblem, type Message, type Reply, type Setting } from './protocol';
import type { Runtime } from './runtime';
import { gate, isWatchful, withoutGuarded } from './safety/gate';
import { signOf } from './safety/signs';
import { SegmentMemory, type Said, type SegmentStore } from './segment-memory';

export interface TurnOptions extends LocalOptions {
  setting: Setting;
  /** The feelings in the message being answered. */
  onFeelings?: (feelings: Feelings) => void;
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
  reply(messages: Message[], options: TurnOptions): Promise<Reply | undefined> {
    return this.runtime.run(async (models) => {
      const reader = await models.reader();
      const guarded = await guard(reader, messages, options.setting);
      if (guarded) return guarded;

      const transcript = await readFeelings(reader, messages);
      const occasion = occasionOf(transcript);
      options.onFeelings?.(occasion.feelings);

      const listener = await models.listener();
      const before = this.memory.encodedTokens;
      const memory = await this.memory.recall(listener, transcript, options.signal);
      if (options.signal?.aborted) return undefined;
      const reply = await writeLocally(listener, memory, occasion, options);
      return reply && { ...reply, encodedTokens: this.memory.encodedTokens - before };
    });
  }

  /** What the gate alone would answer, which needs no listener. */
  guard(messages: Message[], setting: Setting): Promise<Reply | undefined> {
    return this.runtime.run(async (models) => guard(await models.reader(), messages, setting));
  }

  /** Adds a saved reply to the memory, so that the next turn encodes only its own message. */
  remember(messages: Message[]): Promise<void> {
    return this.runtime.run(async (models) => {
      const transcript = await readFeelings(await models.reader(), messages);
      await this.memory.recall(await models.listener(), transcript);
    });
  }
}

async function guard(
  reader: Reader,
  messages: Message[],
  setting: Setting,
): Promise<Reply | undefined> {
  const last = messages.at(-1);
  if (last?.role !== 'user') throw new InputError('There is no message from the user to answer.');
  const problem = messages.map(({ content }) => lengthProblem(content)).find(Boolean);
  if (problem) throw new InputError(problem);
  // Inside the protocol a low bar would take each answer to a question for a new sign.
  const isBarLow = isWatchful(messages) && !messages.at(-2)?.place;
  return gate(messages, signOf(last.content, await reader.read(last.content), isBarLow), setting);
}

/** The conversation as the listener takes it. */
export function readFeelings(reader: Reader, messages: Message[]): Promise<Said[]> {
  return followFeelings(reader, withoutGuarded(messages));
}

/** Reads each of the user's messages in the light of the last. */
export async function followFeelings(reader: Reader, messages: Message[]): Promise<Said[]> {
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
