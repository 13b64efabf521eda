/** A conversation with all of Attune but its listener, whose part a stand-in takes. */
import type { Message, Reply, Setting } from '../common/conversation';
import type { Dialogue } from '../workers/dialogue/dialogue';

const STAND_IN: Reply = {
  content: '(The listener answers, in words of its own.)',
  source: 'local',
};

export class Rehearsal {
  readonly messages: Message[] = [];
  private readonly setting: Setting;

  constructor(
    private readonly dialogue: Dialogue,
    private readonly sentAt = Date.now(),
  ) {
    const { country, lines } = dialogue.directory.site;
    this.setting = {
      country: country ?? lines.find((line) => line.country)?.country ?? 'GB',
      countryChosenAt: 0,
      kept: 'in-browser',
    };
  }

  async say(content: string): Promise<Reply> {
    const { dialogue, messages, setting, sentAt } = this;
    messages.push({ role: 'user', content, sentAt });
    const reply =
      (await dialogue.scriptedReply(messages, { setting })) ??
      (await dialogue.withOfferAndCard(messages, { setting }, STAND_IN));
    messages.push({ role: 'assistant', ...reply });
    return reply;
  }
}
