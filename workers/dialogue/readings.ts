/** What has been worked out about each text of the conversation in hand, so that it is done once. */
import type { Screening, ScreeningContext } from '../../common/screening';
import type { Reading } from '../../models/reader/reader';
import type { Models } from '../weights/runtime';

interface Known {
  reading?: Reading;
  tuned?: Reading;
  isWithheldByRules?: boolean;
  /** These two are by the context that it was read in. */
  withheld?: Map<string, boolean>;
  screenings?: Map<string, Screening>;
}

export class Readings {
  private readonly byText = new Map<string, Known>();

  on(text: string): Known {
    const known = this.byText.get(text) ?? {};
    this.byText.set(text, known);
    return known;
  }

  /** What the untuned reader sees of risk. The safety gate goes by nothing else. */
  async screen(models: Models, text: string, context: ScreeningContext): Promise<Screening> {
    const screenings = (this.on(text).screenings ??= new Map<string, Screening>());
    const key = JSON.stringify(context);
    const screening = screenings.get(key) ?? (await (await models.reader()).screen(text, context));
    screenings.set(key, screening);
    return screening;
  }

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
