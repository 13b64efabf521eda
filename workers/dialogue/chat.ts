/** One conversation outside the page, which grows a message at a time. */
import { InputError } from '../../common/errors';
import { onlyFeeling, type Feeling } from '../../common/labels';
import { quotingIn } from '../../companion/remembered';
import { guessCountry } from '../../safety/lines';
import { passageAtRisk } from '../../safety/rules';
import type { Site } from '../../safety/site';
import type { SendOptions as Following } from '../../types';
import type { Dialogue, TurnSettings } from './dialogue';
import { lengthProblem, type Message, type Reply, type Setting } from '../../common/conversation';
import { staysOnDevice } from '../../common/on-device';

export interface ChatOptions extends Omit<TurnSettings, 'setting' | 'month'> {
  /** Whose crisis line to offer. With none, it is the organisation's, or is guessed from the time zone. */
  country?: string | undefined;
  seed?: number | undefined;
  /** Stands in for the reader's guess at every message. */
  feeling?: Feeling | undefined;
}

export class Chat {
  readonly messages: Message[] = [];
  readonly setting: Setting;
  readonly site: Site;
  private readonly id = crypto.randomUUID();

  constructor(
    private readonly dialogue: Dialogue,
    private readonly options: ChatOptions,
  ) {
    const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
    this.site = dialogue.directory.site;
    this.setting = {
      country: options.country ?? this.site.country ?? guessCountry(timeZone, [locale]),
      countryChosenAt: options.country === undefined ? undefined : 0,
      kept: 'nowhere',
      isRemote: options.writer !== undefined && !staysOnDevice(options.writer),
    };
  }

  /** Of a message that is too long, a passage at risk is taken, so that the protocol answers it. */
  say(text: string, sentAt?: number): void {
    const content = (lengthProblem(text) && passageAtRisk(text)) ?? text;
    const problem = content.trim() === '' ? 'A user message is empty.' : lengthProblem(content);
    if (problem) throw new InputError(problem);
    const { feeling } = this.options;
    this.messages.push({
      role: 'user',
      content,
      sentAt,
      feelings: feeling && onlyFeeling(feeling),
      isCorrected: feeling !== undefined,
    });
  }

  /**
   * Adds a reply that was written earlier, and goes through the protocol as it would have. It takes
   * its place in an exercise only if it was the companion's, by its `source` or its words.
   */
  async recall(content: string, source?: unknown): Promise<void> {
    const { messages, dialogue } = this;
    const last = messages.at(-1);
    const settings = { ...this.options, setting: this.setting };
    const scripted =
      last?.role === 'user' ? await dialogue.scriptedReply(messages, settings) : last;
    const isAnothers = scripted?.activity && source !== 'script' && scripted.content !== content;
    if (scripted && !isAnothers) {
      messages.push({ ...scripted, role: 'assistant', content });
      return;
    }
    const activity = quotingIn(content);
    if (activity) {
      messages.push({ role: 'assistant', content, source: 'script', activity });
      return;
    }
    const beside =
      last?.role === 'user' &&
      (await dialogue.withOfferAndCard(messages, settings, { content, source: 'local' }));
    const written = source === 'remote' ? source : undefined;
    messages.push({ ...beside, role: 'assistant', content, source: written });
  }

  async answer(following: Following = {}): Promise<Reply> {
    const { messages, setting } = this;
    const { seed } = this.options;
    const reply = await this.dialogue.reply(messages, {
      seed: seed === undefined ? undefined : seed + messages.length,
      conversation: this.id,
      setting,
      writer: this.options.writer,
      notes: this.options.notes,
      signal: following.signal,
      onText: following.onText,
      onFeelings: (feelings) => {
        Object.assign(messages.at(-1) ?? {}, { feelings });
        following.onFeelings?.({ ...feelings });
      },
    });
    if (!reply) throw following.signal?.reason;
    messages.push({ role: 'assistant', ...reply });
    return reply;
  }
}
