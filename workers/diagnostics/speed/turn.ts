/** The work that the benchmark and the diagnostics page time. */
import { at } from '../../../common/arrays';
import { onlyFeeling, type Feelings } from '../../../common/labels';
import type { Listener, WriteSettings, Written } from '../../../models/listener/listener';
import { PINNED, slide, type Memory } from '../../../models/listener/segments';
import { spreadOf, timed, type Spread } from './spread';

/** Thirty tokens to either of the shipped models, with the marks that they add. */
export const MESSAGE =
  'My old dog has not been eating well this week, and the vet wants to run more tests on Friday, so I can hardly sleep.';
export const MESSAGE_TOKENS = 30;

/** With as many tokens at least as at most, no candidate stops early. */
export const TURN: Omit<WriteSettings, 'seed'> = {
  candidates: 1,
  minTokens: 24,
  maxTokens: 24,
  temperature: 0.4,
  minP: 0.15,
  noRepeat: 5,
};

/** What a turn asks of the two models. */
export interface TurnModels {
  reader: { read(text: string): Promise<{ feelings: Feelings }> };
  listener: Listener;
}

/** A conversation. Each turn adds a segment to its memory, and drops the oldest once that is full. */
export class Turns {
  memory: Memory = [];
  private messages = 0;

  /** With an empty memory. */
  constructor(
    private readonly models: TurnModels,
    private readonly text = MESSAGE,
  ) {}

  /** Fills the memory, until its first message has been forgotten. */
  static async open(models: TurnModels, text = MESSAGE): Promise<Turns> {
    const turns = new Turns(models, text);
    const { feelings } = await models.reader.read(text);
    do await turns.hear(feelings);
    while (turns.memory.some(({ message }) => message === 0));
    return turns;
  }

  /** Reads the message, encodes it over the memory, and decodes a reply of 24 tokens. */
  async turn(): Promise<Written[]> {
    const { feelings } = await this.models.reader.read(this.text);
    await this.hear(feelings);
    return this.write(TURN);
  }

  /** Decodes from the memory as it stands. */
  async write(writing: Omit<WriteSettings, 'seed'>): Promise<Written[]> {
    const steps = this.models.listener.write(this.memory, { ...writing, seed: this.messages });
    let written: Written[] = [];
    for await (written of steps);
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

  segmentMs(): Promise<number> {
    return timed(() => this.hear(onlyFeeling('neutral')));
  }

  private async hear(feelings: Feelings): Promise<void> {
    const { listener } = this.models;
    const pinned = { tokens: listener.pin([]), feelings: null, message: PINNED };
    if (this.messages === 0 && pinned.tokens.length > 0) {
      this.memory = [await listener.encode(pinned, [])];
    }
    const length = Math.min(MESSAGE_TOKENS, listener.config.segmentTokens);
    const words = listener.tokenizer.encode(this.text);
    const tokens = listener.frame(words.slice(0, length - listener.frame([], false).length), false);
    const segment = { tokens, feelings, message: this.messages++ };
    this.memory = slide(this.memory, await listener.encode(segment, this.memory), listener.config);
  }
}

export interface Speed {
  turnMs: Spread;
  stepMs: Spread;
}

/** Times `runs` turns and steps, after one of each that warms up. `onRun` is told how many are done. */
export async function measureSpeed(
  models: TurnModels,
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
