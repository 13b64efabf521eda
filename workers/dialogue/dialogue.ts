/** One turn of a conversation, as the page, the command line and the package all take it. */
import {
  lengthProblem,
  MAX_MESSAGE_CHARACTERS,
  type Message,
  type Reply,
  type Setting,
  type Wishes,
} from '../../common/conversation';
import { InputError } from '../../common/errors';
import { EMOTIONS, likeliest, onlyFeeling, type Emotion, type Feelings } from '../../common/labels';
import { Gate } from '../../safety/gate';
import type { Models, Runtime } from '../weights/runtime';
import { makeWriters, type WriterChoice, type Writers } from '../writers';
import type { Context, Resources, WriteOptions, WriterInput } from '../writers/writer';
import { followFeelings } from './feelings';
import { Readings } from './readings';
import { Screener } from './screening';

/** What a turn goes by, besides the messages. */
export interface TurnSettings {
  setting: Setting;
  /** The listener, unless another is named. */
  writer?: WriterChoice | undefined;
  notes?: string[] | undefined;
  wishes?: Wishes | undefined;
}

export interface TurnOptions extends TurnSettings, WriteOptions {
  /** Called with the message's feelings, once the gate has let it by. */
  onFeelings?: ((feelings: Feelings) => void) | undefined;
}

const LISTENER: WriterChoice = { kind: 'listener' };

export class Dialogue {
  private readonly readings = new Readings();
  private readonly screener: Screener;
  private readonly writers: Writers;

  constructor(
    private readonly runtime: Runtime,
    { gate = new Gate(), ...resources }: Omit<Resources, 'runtime'> & { gate?: Gate } = {},
  ) {
    this.screener = new Screener(gate, this.readings);
    this.writers = makeWriters({ ...resources, runtime });
  }

  /** Answers the last message, which is the user's. A stop gives nothing, but never stops the gate. */
  async reply(messages: Message[], options: TurnOptions): Promise<Reply | undefined> {
    const guarded = await this.guard(messages, options.setting, options.notes);
    if (guarded) return guarded;

    const input = await this.inputFor(messages, options);
    options.onFeelings?.(feelingsInLast(messages, input));
    if (options.signal?.aborted) return undefined;

    const { writer = LISTENER } = options;
    return this.writers[writer.kind].write(input, options, writer);
  }

  /** What the gate alone would answer. It needs only the reader. */
  guard(messages: Message[], setting: Setting, notes: string[] = []): Promise<Reply | undefined> {
    return this.runtime.run((models) => {
      checkAnswerable(messages, notes);
      this.readings.keepOnly([...messages.map(({ content }) => content), ...notes]);
      return this.screener.guard(models, messages, setting);
    });
  }

  /** What a writer is given to answer a message that the gate has let by. */
  inputFor(messages: Message[], settings: TurnSettings): Promise<WriterInput> {
    return this.runtime.run(async (models) => {
      const context = await this.contextOf(models, messages, settings);
      const last = context.transcript.at(-1);
      if (!last?.feelings) throw new Error('The gate let through a message that it holds back.');
      const { emotions } = await this.readings.readTuned(models, last.content);
      return {
        ...context,
        feelings: last.feelings,
        isCorrected: messages.at(-1)?.isCorrected ?? false,
        emotion: likeliest(EMOTIONS, emotions),
      };
    });
  }

  /** Tells the writer of a saved reply, so that the next turn encodes only its own message. */
  async remember(messages: Message[], settings: Partial<TurnSettings> = {}): Promise<void> {
    const writer = this.writers[(settings.writer ?? LISTENER).kind];
    if (!writer.remember) return;
    const context = await this.runtime.run((models) => this.contextOf(models, messages, settings));
    await writer.remember(context);
  }

  async emotionIn(text: string): Promise<Emotion> {
    return likeliest(EMOTIONS, (await this.runtime.run((models) => models.read(text))).emotions);
  }

  private async contextOf(
    models: Models,
    messages: Message[],
    { notes = [], wishes = {}, writer = LISTENER }: Partial<TurnSettings>,
  ): Promise<Context> {
    const transcript = await followFeelings(
      { read: (text) => this.readings.readTuned(models, text) },
      await this.screener.messagesFor(models, messages, writer.kind !== 'remote'),
    );
    return { transcript, notes: await this.screener.notesFor(models, notes), wishes };
  }
}

/** After a mere "no" to a check, a writer answers the message before. The "no" has no feeling. */
export function feelingsInLast(messages: Message[], input: WriterInput): Feelings {
  const isAnswered = input.transcript.at(-1)?.content === messages.at(-1)?.content;
  return isAnswered ? input.feelings : onlyFeeling('neutral');
}

function checkAnswerable(messages: Message[], notes: string[]): void {
  if (messages.at(-1)?.role !== 'user')
    throw new InputError('There is no message from the user to answer.');
  const problem = messages.map(({ content }) => lengthProblem(content)).find(Boolean);
  if (problem) throw new InputError(problem);
  if (notes.some(lengthProblem))
    throw new InputError(
      `A note may have at most ${MAX_MESSAGE_CHARACTERS.toLocaleString('en')} characters.`,
    );
}
