/** What has been worked out about each text of the conversation in hand, so that it is done once. */
import type { Reading } from '../../models/reader/reader';
import type { Models } from '../weights/runtime';

interface Known {
  reading?: Reading;
  tuned?: Reading;
  isWithheldByRules?: boolean;
  isWithheld?: boolean;
}

export class Readings {
  private readonly byText = new Map<string, Known>();

  on(text: string): Known {
    const known = this.byText.get(text) ?? {};
    this.byText.set(text, known);
    return known;
  }

  /** What the untuned reader sees. The safety gate goes by nothing else. */
  async read(models: Models, text: string): Promise<Reading> {
    return (this.on(text).reading ??= await (await models.reader()).read(text));
  }

  /** The same, with whatever a fine-tuned reader has learned to give. */
  async readTuned(models: Models, text: string): Promise<Reading> {
    return (this.on(text).tuned ??= await models.tune(text, await this.read(models, text)));
  }

  keepOnly(texts: string[]): void {
    const kept = new Set(texts);
    for (const text of this.byText.keys()) if (!kept.has(text)) this.byText.delete(text);
  }
}
