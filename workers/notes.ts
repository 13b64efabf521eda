/** What has been worked out about each text of the conversation in hand, so that it is done once. */
import type { Reading } from '../models/reader';
import type { Message } from './protocol';

export interface Note {
  /** What the reader saw. The safety gate goes by nothing else. */
  reading?: Reading;
  /** The same, with whatever a tuned reader has learned to give. */
  tuned?: Reading;
  isWithheldByRules?: boolean;
  isWithheld?: boolean;
  words?: ReadonlySet<string>;
}

export class Notes {
  private readonly notes = new Map<string, Note>();

  on(text: string): Note {
    const note = this.notes.get(text) ?? {};
    this.notes.set(text, note);
    return note;
  }

  keepOnly(messages: Message[]): void {
    const texts = new Set(messages.map(({ content }) => content));
    for (const text of this.notes.keys()) if (!texts.has(text)) this.notes.delete(text);
  }
}
