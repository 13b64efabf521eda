/** The dialogue engine: the turn pipeline that the page and the command line share. */
import { InputError } from '../models/errors';
import type { Feelings } from '../models/labels';
import type { Listener, Writing } from '../models/listener/listener';
import type { Memory } from '../models/listener/segments';
import { lengthProblem, type Message, type Reply } from './protocol';
import type { Models, Runtime } from './runtime';
import { SegmentMemory, type Said, type SegmentStore } from './segment-memory';
import { yieldToMessages } from './yield';

/** A small model wanders when it is let, so it keeps to its likelier words. */
export const WRITING: Omit<Writing, 'seed'> = {
  temperature: 0.7,
  minP: 0.2,
  noRepeat: 5,
  minTokens: 5,
  maxTokens: 48,
};

const UNREADABLE = "I'm here, but I can only read English. Could you put that into a few words?";

export interface TurnOptions {
  seed: number;
  signal?: AbortSignal;
  /** The feelings in the message being answered. */
  onFeelings?: (feelings: Feelings) => void;
  /** The whole reply so far. It starts over if the backend changes. */
  onText?: (text: string) => void;
}

export class Dialogue {
  private readonly memory: SegmentMemory;

  constructor(
    private readonly runtime: Runtime,
    store?: SegmentStore,
  ) {
    this.memory = new SegmentMemory(store);
  }

  /** Answers the last message, which is the user's. Gives nothing if it is stopped. */
  reply(messages: Message[], options: TurnOptions): Promise<Reply | undefined> {
    return this.runtime.run(async (models) => {
      const transcript = await readFeelings(models, messages);
      const last = transcript.at(-1);
      if (!last?.feelings) throw new InputError('There is no message from the user to answer.');
      options.onFeelings?.(last.feelings);

      const listener = await models.listener();
      if (listener.tokenizer.encode(last.content).length === 0) {
        return { content: UNREADABLE, source: 'script', encodedTokens: 0 };
      }

      const before = this.memory.encodedTokens;
      const memory = await this.memory.recall(listener, transcript, options.signal);
      const content = options.signal?.aborted ? undefined : await write(listener, memory, options);
      const encodedTokens = this.memory.encodedTokens - before;
      return content === undefined ? undefined : { content, source: 'local', encodedTokens };
    });
  }

  /** Adds a saved reply to the memory, so that the next turn encodes only its own message. */
  remember(messages: Message[]): Promise<void> {
    return this.runtime.run(async (models) => {
      await this.memory.recall(await models.listener(), await readFeelings(models, messages));
    });
  }
}

async function readFeelings(models: Models, messages: Message[]): Promise<Said[]> {
  const reader = await models.reader();
  const transcript: Said[] = [];
  for (const { role, content, feelings } of messages) {
    const problem = lengthProblem(content);
    if (problem) throw new InputError(problem);
    transcript.push({
      content,
      feelings: role === 'user' ? (feelings ?? (await reader.read(content)).feelings) : null,
    });
  }
  return transcript;
}

async function write(
  listener: Listener,
  memory: Memory,
  { seed, signal, onText }: TurnOptions,
): Promise<string | undefined> {
  let text = '';
  for await (const { tokens, ended } of listener.write(memory, { ...WRITING, seed })) {
    text = listener.tokenizer.decode(tokens).trim();
    if (ended) return text;
    onText?.(text);
    await yieldToMessages();
    if (signal?.aborted) return undefined;
  }
  return wholeSentences(text);
}

/** For a reply that ran out of room: drops the sentence that broke off, unless it is the only one. */
export function wholeSentences(text: string): string {
  return /^.*[.!?](?=\s|$)/s.exec(text)?.[0] ?? `${text}…`;
}
