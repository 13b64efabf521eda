/** An organisation's services as the matcher has read them, and the turn's use of them. */
import { at } from '../../common/arrays';
import type { Message, Reply, Setting } from '../../common/conversation';
import { once } from '../../common/once';
import { EVERYDAY, Likeness } from '../../hosting/likeness';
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
  private isWarm = false;
  /** A turn asks more than once. */
  private last: { text: string; ranked: Scored[] } | undefined;

  /** With no `embed`, every service is found only by its name. */
  constructor(
    readonly site: Site,
    private readonly embed?: Embed,
  ) {
    this.described = describedIn(site);
  }

  /** Reads the examples, each as a task of its own, so that the gate never waits for them. */
  readonly warmUp = once(async (): Promise<Likeness | undefined> => {
    if (!this.embed || this.described.length === 0) return undefined;
    const examples: Float32Array[][] = [];
    for (const { name, about = [], examples: own = [] } of this.described)
      examples.push(await this.embedAll([name, about, own].flat()));
    const likeness = new Likeness(await this.embedAll(EVERYDAY), examples);
    this.isWarm = true;
    return likeness;
  });

  /** The services that have examples, the likeliest for a message first. */
  async rank(text: string): Promise<Scored[]> {
    const likeness = await this.warmUp();
    if (!likeness) return [];
    if (this.last?.text === text) return this.last.ranked;
    const parts = partsToScore(text);
    const scores = (await this.embedAll(parts)).map((each, i) =>
      likeness.scores(at(parts, i), each),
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
    const mustNotWait = scripted?.source === 'safety' && !this.isWarm;
    if (named || mustNotWait || wantsNoCard(messages, scripted)) return named;
    if (namesNationalLine(text, country)) return undefined;
    // A matcher that can't be fetched costs the card, and not the reply.
    const ranked = await this.rank(text).catch(() => []);
    const best = ranked.find(({ service }) => offered.includes(service));
    return best && foundBy(text, best.service, best.score);
  }

  private async embedAll(texts: string[]): Promise<Float32Array[]> {
    const all: Float32Array[] = [];
    if (this.embed) for (const text of texts) all.push(await this.embed(text));
    return all;
  }
}
