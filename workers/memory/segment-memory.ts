/**
 * The segment memory of the conversation in hand. The transcript is the truth, and this is a cache of it:
 * whatever is missing, stale or damaged is encoded again.
 */
import { at, range } from '../../common/arrays';
import type { Feelings } from '../../common/labels';
import type { Listener } from '../../models/listener/encoder-decoder/listener';
import {
  cutIntoSegments,
  influencedFrom,
  rememberedFrom,
  type EncodedSegment,
  type Memory,
  type Segment,
} from '../../models/listener/encoder-decoder/segments';
import { sha256 } from '../../common/sha256';
import { yieldToMessages } from '../../common/yield';

type States = EncodedSegment['states'];

/** A message as the listener takes it. The feelings are null in its own voice. */
export interface Said {
  content: string;
  feelings: Feelings | null;
}

/** Keeps states between visits. It may lose any of them, and never fails. */
export interface SegmentStore {
  get(stamp: string): Promise<States | undefined>;
  set(stamp: string, states: States): Promise<void>;
  keepOnly(stamps: ReadonlySet<string>): Promise<void>;
}

interface PlannedSegment extends Segment {
  /** The hash of its message's text and feelings, and which piece of that message it is. */
  digest: string;
}

/**
 * A stamp hashes the weights and every segment that can affect this one's states, and no more. So
 * the start of a long conversation may be left out without making the memory stale.
 */
function stampOf(listener: Listener, segments: PlannedSegment[], index: number): Promise<string> {
  const sources = segments.slice(influencedFrom(segments, index, listener.config), index + 1);
  return sha256([listener.hash, ...sources.map(({ digest }) => digest)].join());
}

export class SegmentMemory {
  /** The tokens encoded so far. */
  encodedTokens = 0;
  private readonly states = new Map<string, States>();
  /** The last transcript's segments, so that a turn tokenises and hashes only what is new. */
  private pieces = new Map<string, PlannedSegment[]>();

  constructor(private readonly store?: SegmentStore) {}

  /** The memory after the listener has read `transcript`. Resolves early, and empty, on a stop. */
  async recall(listener: Listener, transcript: Said[], signal?: AbortSignal): Promise<Memory> {
    const { config } = listener;
    const segments = await this.plan(listener, transcript);
    const memoryAt = (count: number): number => rememberedFrom(segments, count, config);
    // Keep what the last message was read over too, so that a retry encodes nothing, and an edit or
    // a corrected feeling only that message.
    const lastHeard = segments.findLastIndex(({ feelings }) => feelings !== null);
    const keepFrom = memoryAt(Math.max(lastHeard, 0));

    const stamps: Promise<string>[] = [];
    const stamp = (index: number): Promise<string> =>
      (stamps[index] ??= stampOf(listener, segments, index));
    /** The memory once `count` segments have been read, if all of its states are to be had. */
    const find = async (count: number): Promise<Memory | undefined> => {
      const load = async (index: number): Promise<EncodedSegment | undefined> => {
        const states = await this.statesFor(await stamp(index));
        return states && { ...at(segments, index), states };
      };
      // The newest is the likeliest to be missing. If it is there, the rest are fetched side by side.
      if (count > 0 && !(await load(count - 1))) return undefined;
      const found = await Promise.all(range(count - memoryAt(count), memoryAt(count)).map(load));
      return found.every((segment) => segment !== undefined) ? found : undefined;
    };

    const earliest = influencedFrom(segments, keepFrom, config);
    let next = segments.length;
    let memory: Memory | undefined;
    while (!(memory = await find(next)) && next > earliest) next--;

    memory ??= [];
    for (const index of range(segments.length - next, next)) {
      if (signal?.aborted) return [];
      const segment = at(segments, index);
      const encoded = await listener.encode(segment, memory);
      this.encodedTokens += segment.tokens.length;
      memory = [...memory, encoded].slice(memoryAt(index + 1) - (index + 1));
      // Those before `keepFrom` may have been encoded with less memory than they first had.
      if (index >= keepFrom) {
        this.states.set(await stamp(index), encoded.states);
        await this.store?.set(await stamp(index), encoded.states);
      }
      await yieldToMessages();
    }

    const kept = new Set(await Promise.all(range(segments.length - keepFrom, keepFrom).map(stamp)));
    for (const held of this.states.keys()) if (!kept.has(held)) this.states.delete(held);
    await this.store?.keepOnly(kept);
    return memory;
  }

  private async plan(listener: Listener, transcript: Said[]): Promise<PlannedSegment[]> {
    const known = this.pieces;
    const segments: PlannedSegment[] = [];
    this.pieces = new Map();
    for (const [message, said] of transcript.entries()) {
      const key = JSON.stringify([listener.hash, said.content, said.feelings]);
      const pieces = known.get(key) ?? (await piecesOf(listener, said, key));
      this.pieces.set(key, pieces);
      segments.push(...pieces.map((piece) => ({ ...piece, message })));
    }
    return segments;
  }

  private async statesFor(stamp: string): Promise<States | undefined> {
    const states = this.states.get(stamp) ?? (await this.store?.get(stamp));
    if (states) this.states.set(stamp, states);
    return states;
  }
}

async function piecesOf(listener: Listener, said: Said, key: string): Promise<PlannedSegment[]> {
  const hash = await sha256(key);
  const whole = {
    tokens: listener.tokenizer.encode(said.content),
    feelings: said.feelings,
    message: 0,
  };
  return cutIntoSegments(whole, listener.config).map((piece, i) => ({
    ...piece,
    digest: `${hash}.${i}`,
  }));
}
