/** One turn of a conversation, as the page, the command line and the package all take it. */
import {
  lengthProblem,
  MAX_MESSAGE_CHARACTERS,
  type Message,
  type Reply,
  type Setting,
} from '../../common/conversation';
import { InputError } from '../../common/errors';
import { EMOTIONS, likeliest, onlyFeeling, type Emotion, type Feelings } from '../../common/labels';
import { staysOnDevice } from '../../common/on-device';
import type { Companion } from '../../companion/companion';
import { wishesIn, withoutScript } from '../../companion/history';
import type { JournalDay } from '../../companion/month';
import { bearingOn } from '../../companion/notes';
import { insteadOfDenial } from '../../companion/remembered';
import { Gate } from '../../safety/gate';
import { PLAIN_SITE } from '../../safety/site';
import type { Models, Runtime } from '../weights/runtime';
import { makeWriters, type WriterChoice, type Writers } from '../writers';
import type {
  Context,
  RememberOptions,
  WriterDependencies,
  WriteOptions,
  WriterInput,
} from '../writers/writer';
import { Directory } from './directory';
import { followFeelings } from './feelings';
import { Readings } from './readings';
import { companionFor, scriptedReply } from './scripted';
import { Screener } from './screening';

/** What a turn goes by, besides the messages. */
export interface TurnSettings {
  setting: Setting;
  /** The listener, unless another is named. */
  writer?: WriterChoice | undefined;
  /** What the person has asked Attune to know, oldest first. */
  notes?: string[] | undefined;
  /** What their journal has for the last month, where there is one. */
  month?: JournalDay[] | undefined;
  /** Its id, under which its segment memory is kept. */
  conversation?: string | undefined;
}

export interface TurnOptions extends TurnSettings, WriteOptions {
  /** Called with the message's feelings, once the gate has let it by. */
  onFeelings?: ((feelings: Feelings) => void) | undefined;
}

/** What outlasts a conversation. With no `directory`, no organisation has configured it. */
type Shared = Omit<WriterDependencies, 'runtime'> & { directory?: Directory | undefined };

const LISTENER: WriterChoice = { kind: 'listener' };

export class Dialogue {
  private readonly readings = new Readings();
  private readonly screener: Screener;
  private readonly writers: Writers;
  readonly directory: Directory;

  constructor(
    private readonly runtime: Runtime,
    { directory = new Directory(PLAIN_SITE), ...dependencies }: Shared = {},
  ) {
    this.directory = directory;
    this.screener = new Screener(new Gate(directory.site), this.readings);
    this.writers = makeWriters({ ...dependencies, runtime });
  }

  /** Answers the last message, which is the user's. A stop gives nothing, but never stops the gate. */
  async reply(messages: Message[], options: TurnOptions): Promise<Reply | undefined> {
    const scripted = await this.scriptedReply(messages, options);
    if (scripted) return scripted;

    const companion = await this.companionFor(messages, options);
    const input = { ...(await this.inputFor(messages, options)), wishes: companion.wishes ?? {} };
    options.onFeelings?.(feelingsInLast(messages, input));
    if (options.signal?.aborted) return undefined;

    const { writer = LISTENER } = options;
    const reply = await this.writers[writer.kind].write(input, options, writer);
    if (!reply) return undefined;
    const names =
      reply.source === 'local' ? insteadOfDenial(reply.content, messages, input.notes) : undefined;
    return this.withOfferAndCard(messages, options, names ?? reply);
  }

  /** What the gate, the companion or the directory would answer. It needs only the reader. */
  async scriptedReply(
    messages: Message[],
    { setting, notes = [], month, onFeelings }: TurnSettings & Pick<TurnOptions, 'onFeelings'>,
  ): Promise<Reply | undefined> {
    const { site } = this.directory;
    const resources = site.resources.map(({ name }) => name);
    const known = { messages, setting, notes, month, resources, name: site.name };
    const scripted = await this.runtime.run(async (models) => {
      this.checkAndPruneReadings(messages, notes);
      const reply = await scriptedReply(this.screener, models, known);
      const { content = '', feelings } = messages.at(-1) ?? {};
      if (onFeelings && reply?.activity?.took === 'own-words')
        onFeelings(feelings ?? (await this.readings.read(models, content)).feelings);
      return reply;
    });
    return this.directory.script(messages, setting, scripted);
  }

  /** A writer's reply to the last message, with all that goes beside it. */
  async withOfferAndCard(
    messages: Message[],
    settings: TurnSettings,
    reply: Reply,
  ): Promise<Reply> {
    const companion = await this.companionFor(messages, settings);
    return this.directory.beside(messages, settings.setting, companion.beside(reply));
  }

  /** The companion at the last message. */
  private companionFor(messages: Message[], { setting }: TurnSettings): Promise<Companion> {
    return this.runtime.run((models) => companionFor(this.screener, models, { messages, setting }));
  }

  /** What the gate alone would answer. It needs only the reader. */
  guard(messages: Message[], setting: Setting): Promise<Reply | undefined> {
    return this.runtime.run((models) => {
      this.checkAndPruneReadings(messages, []);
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

  /** Has the writer read ahead, so that the next turn encodes only what is new. */
  async remember(
    messages: Message[],
    settings: Partial<TurnSettings> & RememberOptions = {},
  ): Promise<void> {
    const writer = this.writers[(settings.writer ?? LISTENER).kind];
    if (!writer.remember) return;
    const context = await this.runtime.run((models) => this.contextOf(models, messages, settings));
    await writer.remember(context, settings);
  }

  async emotionIn(text: string): Promise<Emotion> {
    return likeliest(EMOTIONS, (await this.runtime.run((models) => models.read(text))).emotions);
  }

  /** Whether a note is one that no writer is given. */
  async withholds(note: string): Promise<boolean> {
    return (
      (await this.runtime.run((models) => this.screener.notesFor(models, [note]))).length === 0
    );
  }

  private checkAndPruneReadings(messages: Message[], notes: string[]): void {
    checkAnswerable(messages, notes);
    this.readings.keepOnly([...messages.map(({ content }) => content), ...notes]);
  }

  private async contextOf(
    models: Models,
    messages: Message[],
    { notes = [], writer = LISTENER, conversation }: Partial<TurnSettings>,
  ): Promise<Context> {
    const shown = withoutScript(
      await this.screener.messagesFor(models, messages, staysOnDevice(writer)),
    );
    return {
      transcript: await followFeelings(
        { read: (text) => this.readings.readTuned(models, text) },
        shown,
      ),
      notes: await this.screener.notesFor(models, bearingOn(shown, notes)),
      allNotes: notes,
      wishes: wishesIn(messages) ?? {},
      conversation,
    };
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
