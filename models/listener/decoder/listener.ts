/**
 * The decoder as a `Listener`. Its states are the unrotated keys and the values, as 16-bit floats:
 * [layers, tokens, 2 * G * D].
 */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../../../common/arrays';
import { yieldToMessages } from '../../../common/yield';
import type { Ops } from '../../ops/ops';
import { integers, notFinite, readAll } from '../../ops/tensors';
import type { Tokenizer } from '../../tokenizer';
import { generate } from '../generate';
import type { Listener, SamplingSettings, WriteSettings, Written } from '../listener';
import { cutIntoSegments, slide } from '../segments';
import type { EncodedSegment, Memory, Segment, States } from '../segments';
import type { DecoderConfig, DecoderEntry } from './entry';
import { Network } from './network';
import type { Parameters } from './parameters';
import { inOrder, ResidentMemory } from './resident';

/** All of a half's exponent is set only in an infinity or NaN. */
const EXPONENT = 0x7c00;

function isFinite(states: States): boolean {
  const halves = new Uint16Array(states.buffer);
  for (let i = 0; i < halves.length; i++)
    if (((halves[i] ?? 0) & EXPONENT) === EXPONENT) return false;
  return true;
}

const inOwnVoice = (tokens: number[]): Segment => ({ tokens, feelings: null, message: 0 });

export class Decoder implements Listener {
  readonly config: DecoderConfig;
  readonly sampling: SamplingSettings;
  readonly canContinue = true;
  readonly rebuildReach = 0;
  private readonly ids: DecoderEntry['tokens'];
  private readonly resident: ResidentMemory;
  private readonly network: Network;
  /** The last prefix, for another attempt at what follows it. */
  private lastPrefix: { after: Memory; encoded: EncodedSegment } | undefined;

  constructor(
    private readonly ops: Ops,
    { config, sampling, tokens }: DecoderEntry,
    parameters: Parameters,
    readonly hash: string,
    readonly tokenizer: Tokenizer,
  ) {
    this.config = config;
    this.sampling = sampling;
    this.ids = tokens;
    this.resident = new ResidentMemory(ops, config, sampling.maxTokens);
    this.network = new Network(ops, config, parameters, this.resident.caches);
  }

  frame(tokens: number[], isReply: boolean): number[] {
    return [isReply ? this.ids.newline : this.ids.start, ...tokens, this.ids.end];
  }

  /** A note that is blank, or doesn't fit in what room is left, is passed over. */
  pin(notes: readonly string[]): number[] {
    const tokens = [this.ids.first];
    for (const note of notes.map((text) => this.tokenizer.encode(text))) {
      const fits = tokens.length + note.length < this.config.pinnedTokens;
      if (note.length > 0 && fits) tokens.push(...note, this.ids.newline);
    }
    return tokens;
  }

  async encode(segment: Segment, memory: Memory, signal?: AbortSignal): Promise<EncodedSegment> {
    const { ops, network, resident } = this;
    const { tokens, feelings } = segment;
    const placement = {
      ...resident.assignSlots(memory, 1, tokens.length),
      slots: inOrder(tokens.length),
    };
    const halves: tf.Tensor[] = [];
    let x = tf.tidy(() => network.embed(integers(tokens), feelings));
    try {
      for (const layer of range(this.config.layers)) {
        // On a CPU a long segment takes a second or more, which would hold up a stop.
        await yieldToMessages();
        signal?.throwIfAborted();
        const before = x;
        x = tf.tidy(() => {
          const projected = network.project(before, layer);
          halves.push(tf.keep(ops.toHalves(projected, 2 * resident.stateWords)));
          // Nothing reads the last layer's output.
          const isLast = layer === this.config.layers - 1;
          return isLast ? projected : network.transform(before, projected, layer, placement);
        });
        before.dispose();
      }
      return { ...segment, states: await this.readStates(halves) };
    } finally {
      tf.dispose([x, halves, placement.slots]);
    }
  }

  async score(memory: Memory, replies: number[][]): Promise<number[][]> {
    const scores: number[][] = [];
    for (const reply of replies) scores.push(await this.scoreOne(memory, reply));
    return scores;
  }

  async *write(memory: Memory, settings: WriteSettings): AsyncGenerator<Written[]> {
    const { newline, end, special } = this.ids;
    const shared = await this.withPrefix(memory, settings.prefix ?? []);
    const room = this.resident.assignSlots(shared, settings.candidates, settings.maxTokens);
    yield* generate(this.ops, { start: newline, end, special }, settings, ({ tokens, slots }) => ({
      logits: () => this.network.logits(tokens, { ...room, slots }),
    }));
  }

  /** A prefix is shared as the memory is, but for its last token, which each candidate starts from. */
  private async withPrefix(memory: Memory, prefix: number[]): Promise<Memory> {
    if (prefix.length === 0) return memory;
    const tokens = [this.ids.newline, ...prefix.slice(0, -1)];
    const last = this.lastPrefix;
    const isKnown = last?.after === memory && last.encoded.tokens.join() === tokens.join();
    const encoded = isKnown ? last.encoded : await this.encode(inOwnVoice(tokens), memory);
    this.lastPrefix = { after: memory, encoded };
    return [...memory, encoded];
  }

  /** A long reply is cut into segments, and memory slides between them, as in training. */
  private async scoreOne(before: Memory, reply: number[]): Promise<number[]> {
    const pieces = cutIntoSegments(inOwnVoice([this.ids.newline, ...reply]), this.config);
    const targets = [...reply, this.ids.end];
    const scores: number[] = [];
    let memory = before;
    for (const piece of pieces) {
      const { length } = piece.tokens;
      const room = this.resident.assignSlots(memory, 1, length);
      const found = await readAll(this.ops, () => {
        const logits = this.network.logits(integers(piece.tokens), {
          ...room,
          slots: inOrder(length),
        });
        return [this.ops.score(logits, integers(targets.splice(0, length)))];
      });
      scores.push(...at(found, 0));
      if (targets.length > 0) memory = slide(memory, await this.encode(piece, memory), this.config);
    }
    return scores;
  }

  private async readStates(layers: tf.Tensor[]): Promise<States> {
    const read = await Promise.all(layers.map((layer) => this.ops.read(layer)));
    const words = new Int32Array(read.length * at(read, 0).length);
    read.forEach((layer, index) => {
      words.set(layer, index * layer.length);
    });
    const states = new Uint8Array(words.buffer);
    if (!isFinite(states)) throw notFinite(this.ops);
    return states;
  }
}
