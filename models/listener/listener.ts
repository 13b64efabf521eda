/**
 * The listener: encodes segments over its memory, and scores or writes replies.
 *
 * Memory is plain data on the host, moved to the backend for each call. So it is stored as it is,
 * going back a turn costs nothing, and it outlives a lost device.
 */
import * as tf from '@tensorflow/tfjs';
import { at, range, sum } from '../arrays';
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
  candidates: number;
  maxTokens: number;
  seed: number;
}

export interface Written {
  tokens: number[];
  /** Whether the listener has ended the reply, as against running out of room. */
  ended: boolean;
  /** The log-probability of each token, and of the end if it came. */
  scores: number[];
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
      tf.dispose([context.caches, context.keyPositions]);
    }
  }

  /** For each reply, the log-probability of each of its tokens and then of its end. */
  async score(memory: Memory, replies: number[][]): Promise<number[][]> {
    const lanes = replies.length;
    const steps = 1 + Math.max(...replies.map((reply) => reply.length));
    const interleaved = (value: (reply: number[], step: number) => number): tf.Tensor =>
      integers(range(steps).flatMap((step) => replies.map((reply) => value(reply, step))));
    const context = this.context([], steps, lanes);
    try {
      const scores = await readAll(this.ops, () => {
        const ids = interleaved((reply, step) => reply[step - 1] ?? START);
        const positions = interleaved((_, step) => step);
        const targets = interleaved((reply, step) => reply[step] ?? END);
        const logits = this.network.decode(ids, positions, context, this.source(memory, ids.size));
        return [this.ops.score(logits, targets)];
      });
      return replies.map((reply, lane) => laneOf(at(scores, 0), lane, lanes, reply.length + 1));
    } finally {
      tf.dispose([context.caches, context.keyPositions]);
    }
  }

  /** Writes several replies as one batch, and yields them each time that they have grown. */
  async *write(memory: Memory, writing: Writing): AsyncGenerator<Written[]> {
    const { ops } = this;
    const { candidates: lanes, maxTokens, seed } = writing;
    const draft = newDraft(range(maxTokens * lanes).map(seededRandom(seed)), lanes);
    const scores = tf.tidy(() => tf.variable(tf.tensor(new Float32Array(draft.tokens.size))));
    const context = this.context([], maxTokens, lanes);
    const source = this.source(memory, lanes);
    const step = ops.record(() => {
      const logits = this.network.decode(draft.last, draft.cursors, context, source);
      ops.sample(logits, draft, writing);
      ops.write(scores, draft.cursors, ops.score(logits, draft.last), lanes);
    });
    try {
      for (let count = 0; count < maxTokens;) {
        const steps = Math.min(ops.stepsPerRead, maxTokens - count);
        step.replay(steps);
        count += steps;
        const [tokens, scored] = await Promise.all([ops.read(draft.tokens), ops.read(scores)]);
        const replies = range(lanes).map((lane) =>
          upToEnd(laneOf(tokens, lane, lanes, 1 + count), laneOf(scored, lane, lanes, 1 + count)),
        );
        yield replies;
        if (replies.every(({ ended }) => ended)) return;
      }
    } finally {
      step.dispose();
      tf.dispose([{ ...draft, ...source }, scores, context.caches, context.keyPositions]);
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

  private context(memory: Memory, room: number, lanes = 1): Context {
    return tf.tidy(() => ({
      lanes,
      caches: range(this.config.layers).map((i) =>
        tf.variable(this.gather(memory, i, room * lanes)),
      ),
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

function laneOf(values: ArrayLike<number>, lane: number, lanes: number, steps: number): number[] {
  return range(steps).map((step) => at(values, step * lanes + lane));
}

/** Takes a lane of a draft, which begins with START and may run on past its END. */
function upToEnd(tokens: number[], scores: number[]): Written {
  const ended = tokens.includes(END);
  const end = ended ? tokens.indexOf(END) : tokens.length;
  return { tokens: tokens.slice(1, end), ended, scores: scores.slice(1, end + 1) };
}

function tokensIn(memory: Memory): number {
  return sum(memory.map(({ tokens }) => tokens.length));
}
