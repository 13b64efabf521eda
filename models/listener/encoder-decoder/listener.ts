/** The encoder-decoder as a `Listener`. Its states are floats: [2 * layers, tokens, 2 * H * D]. */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../../../common/arrays';
import { FEELINGS } from '../../../common/labels';
import { release } from '../../../common/release';
import type { Ops } from '../../ops/ops';
import type { ReplyTokens } from '../../ops/sampling';
import { integers, newCache, readAll, slots } from '../../ops/tensors';
import type { Tokenizer } from '../../tokenizer';
import type { Weights } from '../../weights/load';
import { feelingRow } from '../feelings';
import { generate } from '../generate';
import type { Listener, SamplingSettings, WriteSettings, Written } from '../listener';
import type { EncodedSegment, Memory, Segment } from '../segments';
import type { EncoderDecoderConfig, EncoderDecoderEntry } from './entry';
import { Network, type Context } from './network';
import { loadParameters } from './parameters';
import { ResidentMemory } from './resident';

export class EncoderDecoder implements Listener {
  readonly hash: string;
  readonly tokenizer: Tokenizer;
  readonly config: EncoderDecoderConfig;
  readonly sampling: SamplingSettings;
  readonly canContinue = false;
  readonly rebuildReach: number;
  private readonly ids: ReplyTokens;
  private readonly network: Network;
  private readonly resident: ResidentMemory;
  private readonly feelingTable: Float32Array;
  /** The numbers in one token's key and value, in one layer. */
  private readonly stateWidth: number;

  constructor(
    private readonly ops: Ops,
    { config, tokens, sampling }: EncoderDecoderEntry,
    weights: Weights,
  ) {
    const parameters = loadParameters(ops, config, weights);
    this.hash = weights.hash;
    this.tokenizer = weights.tokenizer;
    this.config = config;
    this.sampling = sampling;
    this.rebuildReach = config.layers;
    this.ids = tokens;
    this.network = new Network(ops, config, parameters);
    this.resident = new ResidentMemory(ops, config);
    this.feelingTable = parameters.feelings;
    this.stateWidth = 2 * config.heads * config.headWidth;
  }

  frame(tokens: number[]): number[] {
    return [...tokens, this.ids.end];
  }

  pin(): number[] {
    return [];
  }

  async encode(segment: Segment, memory: Memory): Promise<EncodedSegment> {
    const { resident, stateWidth } = this;
    const { tokens, feelings } = segment;
    const { length } = tokens;
    // The table's last row is for the listener's own voice.
    const shares = [...FEELINGS.map((feeling) => feelings?.[feeling] ?? 0), feelings ? 0 : 1];
    const remembered = resident.assignSlots(memory, length);
    const states = await resident.add(length, async (rows) => {
      const layers = await readAll(this.ops, () =>
        this.network.encode(integers(tokens), feelingRow(this.feelingTable, shares), {
          caches: resident.caches,
          querySlots: slots(rows.map((row, i) => [remembered.length + i, row])),
          keySlots: slots([...remembered, ...rows].map((row, i) => [i, row])),
          batchSize: 1,
        }),
      );
      const joined = new Float32Array(layers.length * length * stateWidth);
      layers.forEach((layer, index) => {
        for (const token of range(length)) {
          const end = ((token + 1) * layer.length) / length;
          joined.set(layer.subarray(end - stateWidth, end), (index * length + token) * stateWidth);
        }
        release(layer);
      });
      return new Uint8Array(joined.buffer);
    });
    return { ...segment, states };
  }

  async score(memory: Memory, replies: number[][]): Promise<number[][]> {
    const { start, end } = this.ids;
    const batchSize = replies.length;
    const tokens = replies.flatMap((reply, sequence) =>
      [start, ...reply].map((id, step) => ({ id, target: reply[step] ?? end, step, sequence })),
    );
    const room = this.roomFor(1 + Math.max(...replies.map(({ length }) => length)), batchSize);
    try {
      const [scores] = await readAll(this.ops, () => {
        const querySlots = slots(
          tokens.map(({ step, sequence }) => [step, step * batchSize + sequence]),
        );
        const ids = integers(tokens.map(({ id }) => id));
        const source = this.source(memory, tokens.length);
        const logits = this.network.decode(ids, { ...room, querySlots }, source);
        return [this.ops.score(logits, integers(tokens.map(({ target }) => target)))];
      });
      return range(batchSize).map((sequence) =>
        [...(scores ?? [])].filter((_, i) => tokens[i]?.sequence === sequence),
      );
    } finally {
      tf.dispose([room.caches, room.keySlots]);
    }
  }

  async *write(memory: Memory, settings: WriteSettings): AsyncGenerator<Written[]> {
    if (settings.prefix?.length) throw new RangeError("This listener can't go on from a prefix.");
    const room = this.roomFor(settings.maxTokens, settings.candidates);
    try {
      yield* generate(this.ops, this.ids, settings, (active) => {
        const reply = { ...room, querySlots: active.slots };
        const source = this.source(memory, active.tokens.size);
        return {
          logits: () => this.network.decode(active.tokens, reply, source),
          tensors: [source.querySlots, source.keySlots],
        };
      });
    } finally {
      tf.dispose([room.caches, room.keySlots]);
    }
  }

  /** Caches for a batch of replies. */
  private roomFor(steps: number, batchSize: number): Omit<Context, 'querySlots'> {
    return {
      batchSize,
      caches: range(this.config.layers).map(() => newCache(steps * batchSize, this.stateWidth)),
      keySlots: slots(range(steps).map((step) => [step, step * batchSize])),
    };
  }

  /** The memory as the decoder sees it, when it answers the last message. */
  private source(memory: Memory, queries: number): Context {
    const messages = memory.flatMap(({ tokens, message }) => tokens.map(() => message));
    const answered = at(messages, messages.length - 1);
    return {
      batchSize: 1,
      caches: this.resident.caches.slice(this.config.layers),
      querySlots: slots(range(queries).map(() => [answered, 0])),
      keySlots: slots(this.resident.assignSlots(memory).map((row, i) => [at(messages, i), row])),
    };
  }
}
