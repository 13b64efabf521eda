/**
 * The listener: encodes segments over its memory, and scores or writes replies.
 *
 * Memory is plain data on the host, of which the backend keeps a copy. So it is stored as it is,
 * going back a turn costs nothing, and it outlives a lost device. Make one call at a time.
 */
import * as tf from '@tensorflow/tfjs';
import { at, range, sum } from '../../../common/arrays';
import { FEELINGS } from '../../../common/labels';
import { END, START, type Ops, type Sampling } from '../../ops/ops';
import { integers, newCache, newDraft, newEnds, places, readAll } from '../../ops/tensors';
import { seededRandom } from '../../../common/random';
import { release } from '../../../common/release';
import type { Tokenizer } from '../../tokenizer';
import type { Weights } from '../../weights/load';
import type { ListenerConfig } from '../../weights/manifest';
import { Network, type Context } from './network';
import { loadParameters } from './parameters';
import { ResidentMemory } from './resident';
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
  private readonly resident: ResidentMemory;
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
    this.resident = new ResidentMemory(ops, config);
    this.feelingTable = parameters.feelings;
    this.stateWidth = 2 * config.heads * config.headWidth;
  }

  async encode(segment: Segment, memory: Memory): Promise<EncodedSegment> {
    const { resident, stateWidth } = this;
    const { length } = segment.tokens;
    const remembered = resident.place(memory, length);
    const states = await resident.add(length, async (rows) => {
      const layers = await readAll(this.ops, () =>
        this.network.encode(integers(segment.tokens), this.feelingRow(segment), {
          caches: resident.caches,
          queryPlaces: places(rows.map((row, i) => [remembered.length + i, row])),
          keyPlaces: places([...remembered, ...rows].map((row, i) => [i, row])),
          lanes: 1,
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
      return joined;
    });
    return { ...segment, states };
  }

  /** For each reply, the log-probability of each of its tokens and then of its end. */
  async score(memory: Memory, replies: number[][]): Promise<number[][]> {
    const lanes = replies.length;
    const tokens = replies.flatMap((reply, lane) =>
      [START, ...reply].map((id, step) => ({ id, target: reply[step] ?? END, step, lane })),
    );
    const room = this.roomForReplies(1 + Math.max(...replies.map(({ length }) => length)), lanes);
    try {
      const [scores] = await readAll(this.ops, () => {
        const queryPlaces = places(tokens.map(({ step, lane }) => [step, step * lanes + lane]));
        const ids = integers(tokens.map(({ id }) => id));
        const source = this.source(memory, tokens.length);
        const logits = this.network.decode(ids, { ...room, queryPlaces }, source);
        return [this.ops.score(logits, integers(tokens.map(({ target }) => target)))];
      });
      return range(lanes).map((lane) =>
        [...(scores ?? [])].filter((_, i) => tokens[i]?.lane === lane),
      );
    } finally {
      tf.dispose([room.caches, room.keyPlaces]);
    }
  }

  /** Writes several replies as one batch, and yields them each time that they have grown. */
  async *write(memory: Memory, writing: Writing): AsyncGenerator<Written[]> {
    const { ops } = this;
    const { candidates: lanes, maxTokens, seed } = writing;
    const draft = newDraft(range(maxTokens * lanes).map(seededRandom(seed)), lanes);
    const room = this.roomForReplies(maxTokens, lanes);
    let replies = range(lanes).map((): Written => ({ tokens: [], ended: false, scores: [] }));
    let count = 0;
    const unended = (): [lane: number, token: number][] =>
      replies.flatMap(({ tokens, ended }, lane) => (ended ? [] : [[lane, tokens.at(-1) ?? START]]));

    try {
      // A step is recorded for the lanes that have not ended, and anew when they become fewer.
      for (let live = unended(); live.length > 0 && count < maxTokens; live = unended()) {
        const ends = newEnds(draft, count, live);
        const reply = { ...room, queryPlaces: ends.places };
        const source = this.source(memory, live.length);
        const step = ops.record(() => {
          ops.sample(this.network.decode(ends.tokens, reply, source), draft, ends, writing);
        });
        try {
          while (count < maxTokens && unended().length === live.length) {
            const steps = Math.min(ops.stepsPerRead, maxTokens - count);
            step.replay(steps);
            count += steps;
            const written = await ops.read(draft.written);
            yield (replies = range(lanes).map((lane) => laneOf(written, lane, lanes, count)));
          }
        } finally {
          step.dispose();
          tf.dispose([ends.tokens, ends.places, source.queryPlaces, source.keyPlaces]);
        }
      }
    } finally {
      tf.dispose([draft.written, draft.noise, room.caches, room.keyPlaces]);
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

  private roomForReplies(steps: number, lanes: number): Omit<Context, 'queryPlaces'> {
    return {
      lanes,
      caches: range(this.config.layers).map(() => newCache(steps * lanes, this.stateWidth)),
      keyPlaces: places(range(steps).map((step) => [step, step * lanes])),
    };
  }

  /** The memory as the decoder sees it, when it answers the last message. */
  private source(memory: Memory, queries: number): Context {
    const messages = memory.flatMap(({ tokens, message }) => tokens.map(() => message));
    const answered = at(messages, messages.length - 1);
    return {
      lanes: 1,
      caches: this.resident.caches.slice(this.config.layers),
      queryPlaces: places(range(queries).map(() => [answered, 0])),
      keyPlaces: places(this.resident.place(memory).map((row, i) => [at(messages, i), row])),
    };
  }
}

/** One lane of a draft with `count` tokens after START, up to its END. */
function laneOf(draft: ArrayLike<number>, lane: number, lanes: number, count: number): Written {
  const column = (offset: number): number[] =>
    range(count, 1).map((step) => at(draft, 2 * (step * lanes + lane) + offset));
  const [tokens, scores] = [column(0), column(1)];
  const ended = tokens.includes(END);
  const end = ended ? tokens.indexOf(END) : count;
  return { tokens: tokens.slice(0, end), ended, scores: scores.slice(0, end + 1) };
}
