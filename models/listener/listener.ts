/**
 * The listener: encodes segments over its memory, and scores or writes a reply.
 *
 * Memory is plain data on the host, moved to the backend for each call. So it is stored as it is,
 * going back a turn costs nothing, and it outlives a lost device.
 */
import * as tf from '@tensorflow/tfjs';
import { at, logSumExp, range, sum } from '../arrays';
import { FEELINGS } from '../labels';
import { END, START, type Ops, type Sampling } from '../ops/ops';
import { integers, newDraft, readAll } from '../ops/tensors';
import { seededRandom } from '../random';
import type { Tokenizer } from '../tokenizer';
import type { Weights } from '../weights/load';
import type { ListenerConfig } from '../weights/manifest';
import { Network, type Context, type Source } from './network';
import { loadParameters } from './parameters';
import type { EncodedSegment, Memory, Segment } from './segments';

export interface Writing extends Sampling {
  maxTokens: number;
  seed: number;
}

export interface Written {
  tokens: number[];
  /** Whether the listener has ended the reply, as against running out of room. */
  ended: boolean;
}

export class Listener {
  readonly hash: string;
  readonly tokenizer: Tokenizer;
  private readonly network: Network;
  private readonly feelingTable: Float32Array;
  /** The numbers in one token's key and value, in one layer. */
  private readonly stateWidth: number;

  constructor(
    private readonly ops: Ops,
    readonly config: ListenerConfig,
    weights: Weights,
  ) {
    const parameters = loadParameters(ops, config, weights);
    this.hash = weights.hash;
    this.tokenizer = weights.tokenizer;
    this.network = new Network(ops, config, parameters);
    this.feelingTable = parameters.feelings;
    this.stateWidth = 2 * config.heads * config.headWidth;
  }

  async encode(segment: Segment, memory: Memory): Promise<EncodedSegment> {
    const { length } = segment.tokens;
    const context = this.context(memory, length);
    try {
      const layers = await readAll(this.ops, () => {
        const positions = integers(range(length, tokensIn(memory)));
        const feeling = this.feelingRow(segment);
        return this.network.encode(integers(segment.tokens), feeling, positions, context);
      });
      const states = new Float32Array(layers.length * length * this.stateWidth);
      layers.forEach((layer, index) => {
        states.set(layer, index * layer.length);
      });
      return { ...segment, states };
    } finally {
      tf.dispose({ ...context });
    }
  }

  /** The logits [1 + reply's tokens, V] before each token of a reply, and after its last. */
  async logits(memory: Memory, reply: number[]): Promise<Float32Array> {
    const ids = [START, ...reply];
    const context = this.context([], ids.length);
    try {
      const logits = await readAll(this.ops, () => {
        const source = this.source(memory, ids.length);
        return [this.network.decode(integers(ids), context.keyPositions, context, source)];
      });
      return at(logits, 0);
    } finally {
      tf.dispose({ ...context });
    }
  }

  /** A reply's negative log-likelihood in nats, its end included. */
  async surprise(memory: Memory, reply: number[]): Promise<number> {
    const { vocabulary } = this.config;
    const logits = await this.logits(memory, reply);
    return sum(
      [...reply, END].map((token, step) => {
        const row = logits.subarray(step * vocabulary, (step + 1) * vocabulary);
        return logSumExp(row) - at(row, token);
      }),
    );
  }

  /** Writes a reply, and yields it each time that it has grown. */
  async *write(memory: Memory, { maxTokens, seed, ...sampling }: Writing): AsyncGenerator<Written> {
    const { ops } = this;
    const draft = newDraft(range(maxTokens).map(seededRandom(seed)));
    const context = this.context([], maxTokens);
    const source = this.source(memory, 1);
    const step = ops.record(() => {
      ops.sample(this.network.decode(draft.last, draft.cursor, context, source), draft, sampling);
    });
    try {
      for (let count = 0, ended = false; count < maxTokens && !ended; ) {
        const steps = Math.min(ops.stepsPerRead, maxTokens - count);
        step.replay(steps);
        count += steps;
        const tokens = [...(await ops.read(draft.tokens)).subarray(1, count + 1)];
        ended = tokens.includes(END);
        yield { tokens: ended ? tokens.slice(0, tokens.indexOf(END)) : tokens, ended };
      }
    } finally {
      step.dispose();
      tf.dispose({ ...draft, ...context, ...source });
    }
  }

  /** s·feeling as [1, W]: the table's rows, mixed by the segment's feelings. */
  private feelingRow({ feelings }: Segment): tf.Tensor {
    const { width } = this.config;
    const shares = [...FEELINGS.map((feeling) => feelings?.[feeling] ?? 0), feelings ? 0 : 1];
    const mixed = range(width).map((i) =>
      sum(shares.map((share, row) => share * at(this.feelingTable, row * width + i))),
    );
    return tf.tensor([mixed]);
  }

  /** One layer's keys and values for the whole memory, then `room` empty rows. */
  private gather(memory: Memory, layer: number, room: number): tf.Tensor {
    const rows = tokensIn(memory) + room;
    const values = new Float32Array(rows * this.stateWidth);
    let filled = 0;
    for (const { tokens, states } of memory) {
      const size = tokens.length * this.stateWidth;
      values.set(states.subarray(layer * size, (layer + 1) * size), filled);
      filled += size;
    }
    return tf.tensor(values, [rows, this.stateWidth]);
  }

  private context(memory: Memory, room: number): Context {
    return tf.tidy(() => ({
      caches: range(this.config.layers).map((i) => tf.variable(this.gather(memory, i, room))),
      keyPositions: integers(range(tokensIn(memory) + room)),
    }));
  }

  private source(memory: Memory, queries: number): Source {
    const { layers } = this.config;
    const answered = at(memory, memory.length - 1).message;
    return {
      keysValues: range(layers, layers).map((layer) => this.gather(memory, layer, 0)),
      keyMessages: integers(memory.flatMap(({ tokens, message }) => tokens.map(() => message))),
      queryMessages: integers(range(queries).map(() => answered)),
    };
  }
}

function tokensIn(memory: Memory): number {
  return sum(memory.map(({ tokens }) => tokens.length));
}
