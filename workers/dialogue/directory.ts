/** An organisation's services as the matcher has read them, and the turn's use of them. */
import { at } from '../../common/arrays';
import type { Message, Reply, Setting } from '../../common/conversation';
import { once } from '../../common/once';
import { EVERYDAY, Similarity } from '../../hosting/similarity';
import {
  directionsTo,
  foundBy,
  namedIn,
  namesNationalLine,
  partsToScore,
  wantsNoCard,
  withCard,
  type Found,
} from '../../hosting/pointing';
import { whereabouts } from '../../safety/country';
import { ownLinesIn } from '../../safety/own-lines';
import { servicesOf, type Service, type Site } from '../../safety/site';
import type { Embed } from '../weights/matcher';

export interface Scored {
  service: Service;
  score: number;
}

/** The services that need the matcher. A line with no examples is found only by its name. */
export const describedIn = (site: Site): Service[] =>
  servicesOf(site).filter(({ examples }) => examples);

export class Directory {
  private readonly described: Service[];
  private stage: 'idle' | 'fetching' | 'reading' | 'warm' = 'idle';
  /** A turn asks more than once. */
  private last: { text: string; ranked: Scored[] } | undefined;

  /** With no `embed`, every service is found only by its name. */
  constructor(
    readonly site: Site,
    private readonly embed?: Embed,
  ) {
    this.described = describedIn(site);
  }

  /** Fetches the matcher. Then it reads the examples, each as a task of its own, so that the gate never waits for them. */
  readonly warmUp = once(async (): Promise<Similarity | undefined> => {
    if (!this.embed || this.described.length === 0) return undefined;
    this.stage = 'fetching';
    await this.embed('hello');
    this.stage = 'reading';
    const examples: Float32Array[][] = [];
    for (const { name, about = [], examples: own = [] } of this.described)
      examples.push(await this.embedAll([name, about, own].flat()));
    const similarity = new Similarity(await this.embedAll(EVERYDAY), examples);
    this.stage = 'warm';
    return similarity;
  });

  /** Until it has ended, a service is found only by its name. */
  startWarming(): void {
    this.warmUp().catch(() => undefined);
  }

  /** The services that have examples, the likeliest for a message first. */
  async rank(text: string): Promise<Scored[]> {
    const similarity = await this.warmUp();
    if (!similarity) return [];
    if (this.last?.text === text) return this.last.ranked;
    const parts = partsToScore(text);
    const scores = (await this.embedAll(parts)).map((each, i) =>
      similarity.scores(at(parts, i), each),
    );
    const ranked = this.described
      .map((service, i) => ({ service, score: Math.max(...scores.map((each) => at(each, i))) }))
      .sort((a, b) => b.score - a.score);
    this.last = { text, ranked };
    return ranked;
  }

  /** The gate's or the companion's reply with its card, or directions where a service is asked for. */
  async script(
    messages: Message[],
    setting: Setting,
    scripted: Reply | undefined,
  ): Promise<Reply | undefined> {
    const found = await this.find(messages, setting, scripted);
    // Asked for the number of a service, the gate would give a crisis line's.
    const mayAnswer =
      !scripted || (found?.by === 'name' && scripted.source === 'script' && !scripted.activity);
    const reply =
      found && found.by !== 'fit' && mayAnswer
        ? directionsTo(found, messages.at(-1)?.sentAt ?? Date.now())
        : scripted;
    return reply && withCard(reply, found, messages);
  }

  /** A writer's reply, with the card of a service that plainly fits. */
  async beside(messages: Message[], setting: Setting, written: Reply): Promise<Reply> {
    return withCard(written, await this.find(messages, setting), messages);
  }

  private async find(
    messages: Message[],
    setting: Setting,
    scripted?: Reply,
  ): Promise<Found | undefined> {
    const { site } = this;
    if (servicesOf(site).length === 0) return undefined;
    const text = messages.at(-1)?.content ?? '';
    const { country } = whereabouts(messages, setting);
    const offered = [...ownLinesIn(site, country), ...site.resources];
    const named = namedIn(text, offered);
    if (named || !this.isWorthTheWait(scripted) || wantsNoCard(messages, scripted)) return named;
    if (namesNationalLine(text, country)) return undefined;
    const best = (await this.rank(text)).find(({ service }) => offered.includes(service));
    return best && foundBy(text, best.service, best.score);
  }

  /** No turn waits for a download, since the next may be a crisis. A failed one is tried again. */
  private isWorthTheWait(scripted: Reply | undefined): boolean {
    if (this.stage === 'fetching') this.startWarming();
    return this.stage === 'warm' || (this.stage === 'reading' && scripted?.source !== 'safety');
  }

  private async embedAll(texts: string[]): Promise<Float32Array[]> {
    const all: Float32Array[] = [];
    if (this.embed) for (const text of texts) all.push(await this.embed(text));
    return all;
  }
}
