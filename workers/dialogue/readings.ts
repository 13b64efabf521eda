/** What has been worked out about each text of the conversation in hand, so that it is done once. */
import type { Reading } from '../../models/reader/reader';
import type { Message } from '../../common/conversation';

interface Known {
  /** What the reader saw. The safety gate goes by nothing else. */
  reading?: Reading;
  /** The same, with whatever a tuned reader has learned to give. */
  tuned?: Reading;
  isWithheldByRules?: boolean;
  isWithheld?: boolean;
  words?: ReadonlySet<string>;
}

export class Readings {
  private readonly byText = new Map<string, Known>();

  on(text: string): Known {
    const known = this.byText.get(text) ?? {};
    this.byText.set(text, known);
    return known;
  }

  keepOnly(messages: Message[]): void {
    const texts = new Set(messages.map(({ content }) => content));
    for (const text of this.byText.keys()) if (!texts.has(text)) this.byText.delete(text);
  }
}
