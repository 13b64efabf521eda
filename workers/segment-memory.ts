/**
 * The segment memory of the conversation in hand. The transcript is the truth, and this is a cache of it:
 * whatever is missing, stale or damaged is encoded again.
 */
import { at, range } from '../models/arrays';
import type { Feelings } from '../models/labels';
import type { Listener } from '../models/listener/listener';
import {
  cutIntoSegments,
  influencedFrom,
  rememberedFrom,
  type EncodedSegment,
  type Memory,
  type Segment,
} from '../models/listener/segments';
import { sha256 } from '../models/sha256';
import { yieldToMessages } from './yield';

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

/** The stamp hashes the weights, and every text and feeling up to and including this segment's. */
interface StampedSegment extends Segment {
  stamp: string;
}

export class SegmentMemory {
  /** The tokens encoded so far. */
  encodedTokens = 0;
  private readonly states = new Map<string, States>();
  /** The last transcript's segments, so that a turn tokenises and hashes only what is new. */
  private planned: { key: string; segments: StampedSegment[] }[] = [];

  constructor(private readonly store?: SegmentStore) {}

  /** The memory after the listener has read `transcript`. Resolves early, and empty, on a stop. */
  async recall(listener: Listener, transcript: Said[], signal?: AbortSignal): Promise<Memory> {
    const { config } = listener;
    const segments = await this.plan(listener, transcript);
    const memoryAt = (count: number): number => rememberedFrom(segments, count, config);
    // Keep what the last reply was written from too, so that it can be tried again at no cost.
    const keepFrom = memoryAt(segments.findLastIndex(({ feelings }) => feelings !== null) + 1);

    const earliest = influencedFrom(segments, keepFrom, config);
    let next = segments.length;
    let memory: Memory | undefined;
    while (!(memory = await this.find(segments.slice(memoryAt(next), next))) && next > earliest) {
      next--;
    }

    memory ??= [];
    for (const index of range(segments.length - next, next)) {
      if (signal?.aborted) return [];
      const segment = at(segments, index);
      const encoded = await listener.encode(segment, memory);
      this.encodedTokens += segment.tokens.length;
      memory = [...memory, encoded].slice(memoryAt(index + 1) - (index + 1));
      // Those before `keepFrom` may have been encoded with less memory than they first had.
      if (index >= keepFrom) {
        this.states.set(segment.stamp, encoded.states);
        await this.store?.set(segment.stamp, encoded.states);
      }
      await yieldToMessages();
    }

    const kept = new Set(segments.slice(keepFrom).map(({ stamp }) => stamp));
    for (const stamp of this.states.keys()) if (!kept.has(stamp)) this.states.delete(stamp);
    await this.store?.keepOnly(kept);
    return memory;
  }

  private async plan(listener: Listener, transcript: Said[]): Promise<StampedSegment[]> {
    const planned: typeof this.planned = [];
    let stamp = listener.hash;
    for (const [message, { content, feelings }] of transcript.entries()) {
      const key = JSON.stringify([stamp, content, feelings]);
      let entry = this.planned[message];
      if (entry?.key !== key) {
        const tokens = listener.tokenizer.encode(content);
        const hash = await sha256(key);
        const pieces = cutIntoSegments({ tokens, feelings, message }, listener.config);
        entry = { key, segments: pieces.map((piece, i) => ({ ...piece, stamp: `${hash}.${i}` })) };
      }
      planned.push(entry);
      stamp = at(entry.segments, 0).stamp;
    }
    this.planned = planned;
    return planned.flatMap(({ segments }) => segments);
  }

  /** The segments with their states, if every one of them is to be had. */
  private async find(segments: StampedSegment[]): Promise<Memory | undefined> {
    const found: EncodedSegment[] = [];
    for (const segment of segments.toReversed()) {
      const states = this.states.get(segment.stamp) ?? (await this.store?.get(segment.stamp));
      if (!states) return undefined;
      this.states.set(segment.stamp, states);
      found.unshift({ ...segment, states });
    }
    return found;
  }
}
