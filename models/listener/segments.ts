/** Segments: how a message is cut into them, and which of them the memory holds. */
import { at, range } from '../../common/arrays';
import type { Feelings } from '../../common/labels';

/** A message, or a piece of a long one. */
export interface Segment {
  tokens: number[];
  /** The person's feelings, or null in the listener's own voice. */
  feelings: Feelings | null;
  /** Its message's index in the conversation, or `PINNED`. */
  message: number;
}

/** Marks the segment that holds the notes. It comes first in memory, and is never forgotten. */
export const PINNED = -1;

/** Every layer's keys and values, laid out as the architecture likes, and the same on any backend. */
export type States = Uint8Array<ArrayBuffer>;

export interface EncodedSegment extends Segment {
  states: States;
}

/** The segments that the listener remembers, oldest first. */
export type Memory = readonly EncodedSegment[];

export interface MemorySizes {
  /** The most that is remembered, beside the pinned segment and the one being read or written. */
  memoryTokens: number;
  segmentTokens: number;
}

export function cutIntoSegments(message: Segment, { segmentTokens }: MemorySizes): Segment[] {
  const { tokens } = message;
  return range(Math.ceil(tokens.length / segmentTokens)).map((piece) => ({
    ...message,
    tokens: tokens.slice(piece * segmentTokens, (piece + 1) * segmentTokens),
  }));
}

/** The first segment still in memory once `count` have been read. Only whole ones are dropped. */
export function rememberedFrom(
  segments: readonly Segment[],
  count: number,
  { memoryTokens }: MemorySizes,
): number {
  let first = count;
  for (let used = 0; first > 0; first--) {
    used += at(segments, first - 1).tokens.length;
    if (used > memoryTokens) break;
  }
  return first;
}

/** The memory with one more segment, and without those that no longer fit. */
export function slide(memory: Memory, added: EncodedSegment, sizes: MemorySizes): Memory {
  const pinned = memory.filter(({ message }) => message === PINNED);
  const rest = [...memory.slice(pinned.length), added];
  return [...pinned, ...rest.slice(rememberedFrom(rest, rest.length, sizes))];
}
