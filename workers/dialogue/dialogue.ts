/** The dialogue engine: the turn pipeline that the page and the command line share. */
import { InputError } from '../../common/errors';
import { EMOTIONS, likeliest, type Emotion, type Feelings } from '../../common/labels';
import { follow } from '../../models/reader/mood';
import type { Reader, Reading } from '../../models/reader/reader';
import { distinctWords, type Occasion } from '../writers/listener/faults';
import { writeLocally, type LocalOptions } from '../writers/listener/reply';
import { Readings } from './readings';
import type { Paper } from '../writers/paper/pair';
import { writeAsPaper } from '../writers/paper/reply';
import { lengthProblem, type Message, type Reply, type Setting } from '../../common/conversation';
import { streamReply, type Streaming } from '../writers/remote/client';
import type { Remote, Sent } from '../../common/remote/endpoint';
import { requestFor } from '../writers/remote/prompts';
import type { Models, Runtime } from '../weights/runtime';
import { gate, isWatchful, isWithheld, withoutGuarded } from '../../safety/gate';
import { signByRules } from '../../safety/rules';
import { signOf, urgency } from '../../safety/signs';
import { SegmentMemory, type Said, type SegmentStore } from '../memory/segment-memory';

export interface TurnOptions extends LocalOptions, Streaming {
  setting: Setting;
  /** Writes the reply in the listener's place. */
  remote?: Remote | undefined;
  /** With no remote model, the paper's pair does. */
  paper?: Paper | undefined;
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
  private readonly readings = new Readings();

  constructor(
    private readonly runtime: Runtime,
    store?: SegmentStore,
  ) {
    this.memory = new SegmentMemory(store);
  }

  /** Answers the last message, which is the user's. A stop gives nothing, but never stops the gate. */
  async reply(messages: Message[], options: TurnOptions): Promise<Reply | undefined> {
    const { remote, paper, setting } = options;
    const heard = await this.hear(remote ? messages : messages.map(abridged), setting);
    if ('source' in heard) return heard;
    const occasion = occasionOf(heard.transcript, this.readings);
    options.onFeelings?.(occasion.feelings);
    if (options.signal?.aborted) return undefined;
    if (remote) return writeRemotely(heard, remote, options);
    if (paper)
      return paper.run((pair) => writeAsPaper(pair, lastOf(messages), occasion.feelings, options));
    return this.writeFromMemory(heard, occasion, options);
  }

  /** Reads the last message, and gives the gate's reply to it if there is one. */
  hear(messages: Message[], setting: Setting): Promise<Reply | Heard> {
    return this.runtime.run(async (models) => {
      const guarded = await this.guardWith(models, messages, setting);
      if (guarded) return guarded;
      const { emotions } = await this.readTuned(models, lastOf(messages).content);
      return {
        transcript: await this.transcriptOf(models, messages),
        emotion: likeliest(EMOTIONS, emotions),
      };
    });
  }

  /** What the gate alone would answer. */
  guard(messages: Message[], setting: Setting): Promise<Reply | undefined> {
    return this.runtime.run((models) => this.guardWith(models, messages, setting));
  }

  async emotionIn(text: string): Promise<Emotion> {
    return likeliest(EMOTIONS, (await this.runtime.run((models) => models.read(text))).emotions);
  }

  /** Adds a saved reply to the memory, so that the next turn encodes only its own message. */
  remember(messages: Message[]): Promise<void> {
    return this.runtime.run(async (models) => {
      const transcript = await this.transcriptOf(models, messages.map(abridged));
      await this.memory.recall(await models.listener(), transcript);
    });
  }

  private async guardWith(
    models: Models,
    messages: Message[],
    setting: Setting,
  ): Promise<Reply | undefined> {
    const { content } = lastOf(messages);
    this.readings.keepOnly(messages);
    const reading = await this.read(models, content);
    // Inside the protocol a low bar would take each answer to a question for a new sign.
    const isBarLow = isWatchful(messages) && !messages.at(-2)?.place;
    let sign = signOf(content, reading, isBarLow);
    // An earlier message that was never answered may not have met the gate.
    const waiting = messages.slice(messages.findLastIndex(({ role }) => role !== 'user') + 1, -1);
    for (const { content: text } of waiting) {
      const earlier = signOf(text, await this.read(models, text));
      if (earlier.risk !== 'none' && urgency(earlier) > urgency(sign)) sign = earlier;
    }
    return gate(messages, sign, setting);
  }

  private async read(models: Models, text: string): Promise<Reading> {
    return (this.readings.on(text).reading ??= await (await models.reader()).read(text));
  }

  private async readTuned(models: Models, text: string): Promise<Reading> {
    return (this.readings.on(text).tuned ??= await models.tune(
      text,
      await this.read(models, text),
    ));
  }

  /** A message that a writer answered has passed the reader before, so only the rules see it again. */
  private async transcriptOf(models: Models, messages: Message[]): Promise<Said[]> {
    const withheld = new Set<Message>();
    for (const [index, message] of messages.entries()) {
      const { role, content } = message;
      const source = messages[index + 1]?.source;
      if (role !== 'user' || source === 'safety') continue;
      const known = this.readings.on(content);
      const isHeld =
        source === 'local' || source === 'remote'
          ? (known.isWithheldByRules ??= isWithheld(signByRules(content)))
          : (known.isWithheld ??= isWithheld(signOf(content, await this.read(models, content))));
      if (isHeld) withheld.add(message);
    }
    return followFeelings(
      { read: (text) => this.readTuned(models, text) },
      withoutGuarded(messages, (message) => withheld.has(message)),
    );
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

function occasionOf(transcript: Said[], readings: Readings): Occasion {
  const feelings = transcript.at(-1)?.feelings;
  if (!feelings) throw new Error('The gate let through a message that it holds back.');
  const texts = (said: Said[]): string[] => said.map(({ content }) => content);
  return {
    feelings,
    heard: texts(transcript.filter((message) => message.feelings)),
    said: texts(transcript.filter((message) => !message.feelings)),
    wordsIn: (text) => (readings.on(text).words ??= distinctWords(text)),
  };
}
