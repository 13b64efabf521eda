/**
 * A reply that is chosen a sentence at a time: sample candidates for the next one, drop those that
 * make the reply faulty, keep the best, and go on from it. A sentence that has been kept is final, so
 * it can be shown at once.
 */
import { at, range } from '../../../common/arrays';
import type { Reply } from '../../../common/conversation';
import { randomSeed } from '../../../common/random';
import { yieldToMessages } from '../../../common/yield';
import { opensWithDenial } from '../../../companion/remembered';
import type { Listener, Written } from '../../../models/listener/listener';
import type { Memory } from '../../../models/listener/segments';
import { atALoss } from './at-a-loss';
import { faultOf, resembles, type Occasion } from './faults';
import { paceOf, SEEDED_CANDIDATES } from './pace';
import { rankingScore } from './ranking';
import { approves, clashes, hasTone, isSurelyGood, toneFor, type Tone } from './tone';

/** A reply that would take longer is shown as it is written. */
const SHOW_FROM_MS = 2000;
const TYPICAL_REPLY_TOKENS = 28;
/** "Oh no." is no reply if nothing sound can follow it, so it counts as part of the next sentence. */
const FEWEST_FIRST_WORDS = 4;
/** A slow device makes more attempts at a first sentence, until it has tried this many candidates. */
const FEWEST_TRIED = 4;

/** Where the first candidates have the wrong tone, the listener goes on from one of these. */
const OPENINGS: Record<Tone | 'unsure', string> = {
  glad: "I'm so glad about",
  sorry: "I'm sorry about",
  unsure: 'How are you feeling about',
};

const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|St|vs|etc|[a-z]\.[a-z])|\.)[.!?]"?$/;

/** The reply so far. It outlives a backend that fails, so that another goes on from it. */
export interface Progress {
  tokens: number[];
  isShown: boolean;
}

export interface SentenceOptions {
  /** With one the reply is the same each time, whatever the device's speed. */
  seed?: number | undefined;
  signal?: AbortSignal | undefined;
  /** The replies to this message that have been turned down. */
  unwanted: readonly string[];
  onText?: ((text: string) => void) | undefined;
  /** When the wait began, by `performance.now()`. */
  since: number;
}

interface Sentence {
  tokens: number[];
  scores: number[];
  /** The whole reply, with it. */
  text: string;
  isLast: boolean;
}

class SentenceWriter {
  /** Each token's own text, since a candidate is looked at after every step. */
  private readonly pieces = new Map<number, string>();
  /** Asked of the listener once, when a glad or approving sentence is about to be kept. */
  private isGoodNews: boolean | undefined;

  constructor(
    private readonly listener: Listener,
    private readonly memory: Memory,
    private readonly occasion: Occasion,
    private readonly options: SentenceOptions,
  ) {}

  /** The tone of a feeling that the person chose, if it has one. */
  private get chosenTone(): Tone | undefined {
    const { feelings, isCorrected } = this.occasion;
    return isCorrected ? toneFor(feelings) : undefined;
  }

  textOf(tokens: number[]): string {
    return this.listener.tokenizer.decode(tokens).replace(/\s+/g, ' ').trim();
  }

  /** Cool first, and warmer only if every candidate is dropped. Nothing if none is sound, or on a stop. */
  async next(prefix: number[]): Promise<Sentence | undefined> {
    const { seed, signal, unwanted } = this.options;
    const { temperatures } = this.listener.sampling;
    // The coolest would give the reply that was turned down, in other words.
    const schedule =
      unwanted.length > 0 ? temperatures.map(() => Math.max(...temperatures)) : temperatures;
    const fewest = prefix.length === 0 ? FEWEST_TRIED : 0;
    for (let attempt = 0, tried = 0; attempt < schedule.length || tried < fewest; attempt++) {
      const temperature = at(schedule, Math.min(attempt, schedule.length - 1));
      // Far apart, since a conversation's next turn has the next seed but one.
      const own =
        seed === undefined ? randomSeed() : seed + 1009 * attempt + 100_003 * prefix.length;
      const written = await this.sample(prefix, temperature, own);
      if (signal?.aborted) return undefined;
      tried += written.length;

      const sentences = written.flatMap((each) => this.sentenceIn(prefix, each) ?? []);
      const isFirst = attempt === 0 && prefix.length === 0;
      const best = await (isFirst ? this.inTone(sentences, own) : this.bestOf(sentences));
      if (best) return best;
    }
    return undefined;
  }

  /** The best of a reply's first candidates, or one in their place if they miss the tone. */
  private async inTone(sentences: Sentence[], seed: number): Promise<Sentence | undefined> {
    const { feelings } = this.occasion;
    const tone = this.chosenTone;
    const best = await this.bestOf(sentences.filter(({ text }) => !tone || hasTone(text, tone)));
    const isOffKey = this.isGoodNews === false || sentences.some((s) => clashes(s.text, feelings));
    if (best || !(tone || isOffKey)) return best;

    const opening = this.listener.tokenizer.encode(OPENINGS[tone ?? 'unsure']);
    const written = await this.sample(opening, at(this.listener.sampling.temperatures, 0), seed);
    const rest = await this.bestOf(written.flatMap((each) => this.sentenceIn(opening, each) ?? []));
    return rest ? { ...rest, tokens: [...opening, ...rest.tokens] } : this.bestOf(sentences);
  }

  private async bestOf(sentences: Sentence[]): Promise<Sentence | undefined> {
    const ranked = sentences
      .filter(
        ({ text }) => !faultOf(text, this.occasion) && !resembles(text, this.options.unwanted),
      )
      .sort((a, b) => rankingScore(b) - rankingScore(a));
    for (const sentence of ranked) {
      const isCheering = hasTone(sentence.text, 'glad') || approves(sentence.text);
      if (!isCheering || (await this.mayBeGlad())) return sentence;
    }
    return undefined;
  }

  /** A person's own word for how they feel settles it. */
  private async mayBeGlad(): Promise<boolean> {
    if (this.chosenTone === 'glad') return true;
    return (this.isGoodNews ??= await isSurelyGood(this.listener, this.memory));
  }

  private async sample(prefix: number[], temperature: number, seed: number): Promise<Written[]> {
    const { listener, memory, options } = this;
    const { sampling } = listener;
    const pace = options.seed === undefined ? await paceOf(listener, memory) : undefined;
    const candidates = pace?.candidates ?? SEEDED_CANDIDATES;
    const steps = listener.write(memory, {
      ...sampling,
      // The last sentence was kept as one that more follows.
      minTokens: Math.max(1, sampling.minTokens - prefix.length),
      maxTokens: sampling.maxTokens - prefix.length,
      isEnough: (tokens) => this.lengthOfSentence(prefix, tokens) !== undefined,
      ...{ temperature, candidates, seed, prefix },
    });

    let written: Written[] = [];
    // Steps are timed from the second readback, past the prefix, for as long as no candidate stops.
    const marks: { ms: number; count: number }[] = [];
    for await (written of steps) {
      const counts = written.map(({ scores }) => scores.length);
      const count = Math.max(...counts);
      if (counts.every((each) => each === count)) marks.push({ ms: performance.now(), count });
      await yieldToMessages();
      if (options.signal?.aborted) return [];
    }
    const [first, last] = [marks[0], marks.at(-1)];
    if (first && last && last.count >= first.count + 4) {
      pace?.record(candidates, (last.ms - first.ms) / (last.count - first.count));
    }
    return written;
  }

  /** How many of the tokens make a sentence, once the next word shows that one has ended. */
  private lengthOfSentence(prefix: number[], tokens: number[]): number | undefined {
    let text = '';
    return range(tokens.length).find((count) => {
      const piece = this.pieceOf(at(tokens, count));
      const isEnd =
        piece.startsWith(' ') &&
        SENTENCE_END.test(text) &&
        text.split('"').length % 2 === 1 &&
        (prefix.length > 0 || text.trim().split(' ').length >= FEWEST_FIRST_WORDS);
      text += piece;
      return isEnd;
    });
  }

  private pieceOf(token: number): string {
    const piece = this.pieces.get(token) ?? this.listener.tokenizer.decode([token]);
    this.pieces.set(token, piece);
    return piece;
  }

  /** Nothing if it ran out of room first, or if it would change the last word that was kept. */
  private sentenceIn(prefix: number[], { tokens, scores, ended }: Written): Sentence | undefined {
    const cut = this.lengthOfSentence(prefix, tokens);
    if (cut === undefined && !ended) return undefined;
    if (prefix.length > 0 && !this.pieceOf(at(tokens, 0)).startsWith(' ')) return undefined;
    const own = tokens.slice(0, cut);
    const text = this.textOf([...prefix, ...own]);
    return { tokens: own, scores: scores.slice(0, own.length), text, isLast: cut === undefined };
  }
}

/** Gives nothing if it is stopped. `progress` is brought up to date with each sentence. */
export async function writeBySentence(
  listener: Listener,
  memory: Memory,
  occasion: Occasion,
  options: SentenceOptions,
  progress: Progress,
): Promise<Reply | undefined> {
  const writer = new SentenceWriter(listener, memory, occasion, options);
  const [start, before] = [performance.now(), progress.tokens.length];
  while (progress.tokens.length + 1 < listener.sampling.maxTokens) {
    const sentence = await writer.next(progress.tokens);
    if (options.signal?.aborted) return undefined;
    if (!sentence) break;
    if (sentence.isLast) return { content: sentence.text, source: 'local' };
    progress.tokens = [...progress.tokens, ...sentence.tokens];

    const now = performance.now();
    const tokenMs = (now - start) / (progress.tokens.length - before);
    const left = Math.max(TYPICAL_REPLY_TOKENS - progress.tokens.length, TYPICAL_REPLY_TOKENS / 3);
    const isSlow = now - options.since + left * tokenMs > SHOW_FROM_MS;
    // The dialogue may answer in a denial's place, and nothing shown is taken back.
    progress.isShown ||= isSlow && !opensWithDenial(sentence.text);
    if (progress.isShown) options.onText?.(sentence.text);
  }
  if (progress.tokens.length === 0) return atALoss(occasion, options.unwanted);
  return { content: writer.textOf(progress.tokens), source: 'local' };
}
