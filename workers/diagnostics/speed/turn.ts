/** The work that the benchmark and the diagnostics page time, on Attune's models or on a peer's. */
import { at } from '../../../common/arrays';
import type { Feelings } from '../../../common/labels';
import type { Listener, Writing, Written } from '../../../models/listener/encoder-decoder/listener';
import { rememberedFrom, type Segment } from '../../../models/listener/encoder-decoder/segments';
import { END } from '../../../models/ops/ops';
import { spreadOf, timed, type Spread } from './spread';

/** Thirty tokens to either of the shipped models, with the marks that they add. */
export const MESSAGE =
  'My old dog has not been eating well this week, and the vet wants to run more tests on Friday, so I can hardly sleep.';
const MESSAGE_TOKENS = 30;

/** With as many tokens at least as at most, no candidate stops early. */
export const TURN: Omit<Writing, 'seed'> = {
  candidates: 8,
  minTokens: 24,
  maxTokens: 24,
  temperature: 0.4,
  minP: 0.15,
  noRepeat: 5,
};

/** What a turn asks of the two models. */
export interface TurnModels<Encoded extends Segment> {
  reader: { read(text: string): Promise<{ feelings: Feelings }> };
  listener: Pick<Listener, 'config' | 'tokenizer'> & {
    encode(segment: Segment, memory: readonly Encoded[]): Promise<Encoded>;
    write(memory: readonly Encoded[], writing: Writing): AsyncGenerator<Written[]>;
  };
}

/** A conversation. Each turn adds a segment to its memory, and drops the oldest once that is full. */
export class Turns<Encoded extends Segment> {
  memory: readonly Encoded[] = [];
  private messages = 0;

  /** With an empty memory. */
  constructor(
    private readonly models: TurnModels<Encoded>,
    private readonly text = MESSAGE,
  ) {}

  /** Fills the memory, which takes 17 segments with the shipped listener. */
  static async open<Encoded extends Segment>(
    models: TurnModels<Encoded>,
    text = MESSAGE,
  ): Promise<Turns<Encoded>> {
    const turns = new Turns(models, text);
    const { feelings } = await models.reader.read(text);
    while (turns.memory.length === turns.messages) await turns.hear(feelings);
    return turns;
  }

  /** Reads the message, encodes it over the memory, and decodes eight candidates for 24 tokens. */
  async turn(): Promise<Written[]> {
    const { feelings } = await this.models.reader.read(this.text);
    await this.hear(feelings);
    return this.write(TURN);
  }

  /** Decodes from the memory as it stands. */
  async write(writing: Omit<Writing, 'seed'>): Promise<Written[]> {
    const drafts = this.models.listener.write(this.memory, { ...writing, seed: this.messages });
    let written: Written[] = [];
    for await (written of drafts);
    if (at(written, 0).tokens.length < writing.minTokens) throw new Error('A reply ended early.');
    return written;
  }

  turnMs(): Promise<number> {
    return timed(() => this.turn());
  }

  /** A decode step: the mean over 24 tokens, with what it takes to begin them. */
  async stepMs(rows = 1): Promise<number> {
    return (await timed(() => this.write({ ...TURN, candidates: rows }))) / TURN.maxTokens;
  }

  private async hear(feelings: Feelings): Promise<void> {
    const { listener } = this.models;
    const length = Math.min(MESSAGE_TOKENS, listener.config.segmentTokens);
    const tokens = [...listener.tokenizer.encode(this.text).slice(0, length - 1), END];
    const segment = { tokens, feelings, message: this.messages++ };
    const all = [...this.memory, await listener.encode(segment, this.memory)];
    this.memory = all.slice(rememberedFrom(all, all.length, listener.config));
  }
}

export interface Speed {
  turnMs: Spread;
  stepMs: Spread;
}

/** Times `runs` turns and steps, after one of each that warms up. `onRun` is told how many are done. */
export async function measureSpeed<Encoded extends Segment>(
  models: TurnModels<Encoded>,
  runs: number,
  onRun?: (done: number) => void | Promise<void>,
): Promise<Speed> {
  const turns = await Turns.open(models);
  const [turnMs, stepMs]: [number[], number[]] = [[], []];
  for (let run = 0; run <= runs; run++) {
    turnMs.push(await turns.turnMs());
    stepMs.push(await turns.stepMs());
    await onRun?.(run);
  }
  return { turnMs: spreadOf(turnMs.slice(1)), stepMs: spreadOf(stepMs.slice(1)) };
}
