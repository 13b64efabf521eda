/**
 * The segment memory of the conversation in hand. The transcript is the truth, and this is a cache of it:
 * whatever is missing, stale or damaged is encoded again.
 */
import { at, range, sum } from '../../common/arrays';
import { sha256 } from '../../common/sha256';
import { yieldToMessages } from '../../common/yield';
import type { Listener } from '../../models/listener/listener';
import { PINNED, slide } from '../../models/listener/segments';
import type { EncodedSegment, Memory, Segment, States } from '../../models/listener/segments';
import { Planner, type Plan, type Said } from './plan';
import { dropOtherBases, markUsed, type SegmentStore } from './recent';

export type { Said, SegmentStore };

export interface RecallOptions {
  signal?: AbortSignal | undefined;
  /** They go in the pinned segment, for a listener that has one. */
  notes?: readonly string[] | undefined;
  /** All that `notes` were chosen from. When any is changed or deleted, all stored memory goes. */
  allNotes?: readonly string[] | undefined;
  /** Tells one conversation's memory from another's. */
  conversation?: string | undefined;
  /** The last message has not been sent, so nothing is stored, and nothing that is held is let go. */
  isDraft?: boolean | undefined;
}

export class SegmentMemory {
  /** The tokens encoded so far. */
  encodedTokens = 0;
  private readonly planner = new Planner();
  private readonly held = new Map<string, { states: States; isStored: boolean }>();
  /** The keys that the last transcript needed, without a draft's. */
  private inUse: string[] = [];
  private conversation: string | undefined;

  constructor(private readonly store?: SegmentStore) {}

  /**
   * The memory after the listener has read `transcript`. On a stop it resolves early, and empty, and
   * the next call goes on from the segments that were done.
   */
  async recall(
    listener: Listener,
    transcript: Said[],
    options: RecallOptions = {},
  ): Promise<Memory> {
    const { signal, notes = [], allNotes = notes, conversation, isDraft } = options;
    const pinned: Segment = { tokens: listener.pin(notes), feelings: null, message: PINNED };
    const basis = await sha256([listener.hash, ...pinned.tokens].join());
    const storeBasis = await sha256(JSON.stringify([listener.hash, allNotes]));
    if (this.store) await dropOtherBases(this.store, storeBasis);
    // Two conversations may end alike, and the states of one must not stand in for the other's.
    if (this.conversation !== undefined && conversation !== this.conversation)
      this.keepOnly([basis]);
    this.conversation = conversation;

    const plan = await this.planner.plan(listener, basis, transcript);
    const { segments } = plan;
    // What the last message was read over is kept too, so that a retry encodes nothing, and an edit or
    // a corrected feeling only that message.
    const lastHeard = segments.findLastIndex(({ feelings }) => feelings !== null);
    const keepFrom = plan.memoryAt(Math.max(lastHeard, 0));
    const kept = await Promise.all(
      range(segments.length - keepFrom, keepFrom).map((i) => plan.keyOf(i)),
    );

    let memory: Memory = [];
    try {
      if (pinned.tokens.length > 0) {
        kept.push(basis);
        memory = [
          (await this.load(basis, pinned)) ??
            (await this.encode(listener, pinned, [], signal, basis)),
        ];
      }
      const [next, found] = await this.resumePoint(listener, plan, lastHeard, keepFrom);
      memory = [...memory, ...found];
      for (const index of range(segments.length - next, next)) {
        // Those before `keepFrom` may have less memory than they first had, so they get no key.
        const key = index >= keepFrom ? await plan.keyOf(index) : undefined;
        const encoded = await this.encode(listener, at(segments, index), memory, signal, key);
        memory = slide(memory, encoded, listener.config);
      }
    } catch (error) {
      if (signal?.aborted && error === signal.reason) return [];
      throw error;
    }

    if (!isDraft) this.inUse = kept;
    this.keepOnly([...this.inUse, ...kept]);
    if (!isDraft) await this.save(storeBasis, conversation ?? '');
    return memory;
  }

  /** The latest segment whose memory is all to be had, with that memory; or where a rebuild starts. */
  private async resumePoint(
    listener: Listener,
    plan: Plan,
    lastHeard: number,
    keepFrom: number,
  ): Promise<[next: number, memory: Memory]> {
    const { segments } = plan;
    const load = async (index: number): Promise<EncodedSegment | undefined> =>
      this.load(await plan.keyOf(index), at(segments, index));
    const rebuildFrom = plan.memoryAt(keepFrom, listener.rebuildReach);
    // A new message that overflows the memory is read from its start, up to two memories' length.
    const start = segments.findIndex(({ message }) => message === segments[lastHeard]?.message);
    const earliest = Math.min(rebuildFrom, Math.max(start, plan.memoryAt(keepFrom)));

    for (let count = segments.length; count >= earliest; count--) {
      // The newest is the likeliest to be missing. If it is there, the rest are fetched side by side.
      if (count > 0 && !(await load(count - 1))) continue;
      const first = plan.memoryAt(count);
      const found = await Promise.all(range(count - first, first).map(load));
      if (found.every((segment) => segment !== undefined)) return [count, found];
    }
    return [rebuildFrom, []];
  }

  private async load(key: string, segment: Segment): Promise<EncodedSegment | undefined> {
    const stored = this.held.has(key) ? undefined : await this.store?.get(key);
    if (stored) this.held.set(key, { states: stored, isStored: true });
    const states = this.held.get(key)?.states;
    return states && { ...segment, states };
  }

  private async encode(
    listener: Listener,
    segment: Segment,
    memory: Memory,
    signal: AbortSignal | undefined,
    key: string | undefined,
  ): Promise<EncodedSegment> {
    await yieldToMessages();
    signal?.throwIfAborted();
    const encoded = await listener.encode(segment, memory, signal);
    this.encodedTokens += segment.tokens.length;
    if (key) this.held.set(key, { states: encoded.states, isStored: false });
    return encoded;
  }

  private keepOnly(keys: string[]): void {
    for (const key of this.held.keys()) if (!keys.includes(key)) this.held.delete(key);
  }

  private async save(basis: string, conversation: string): Promise<void> {
    if (!this.store) return;
    for (const [key, each] of this.held) {
      if (!each.isStored) await this.store.set(key, each.states);
      each.isStored = true;
    }
    const bytes = sum([...this.held.values()].map(({ states }) => states.length));
    await markUsed(this.store, basis, { conversation, keys: this.inUse, bytes });
  }
}
