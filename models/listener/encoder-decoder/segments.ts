/** Segments: how a message is cut into them, and which of them the memory holds. */
import { at, range } from '../../../common/arrays';
import type { Feelings } from '../../../common/labels';
import { END } from '../../ops/ops';
import type { ListenerConfig } from '../../weights/manifest';

/** A message, or a piece of a long one. */
export interface Segment {
  tokens: number[];
  /** The person's feelings, or null in the listener's own voice. */
  feelings: Feelings | null;
  /** Its message's place in the conversation. */
  message: number;
}

export interface EncodedSegment extends Segment {
  /** [2 * layers, tokens, 2 * H * D]: keys and values for the encoder's layers, then the decoder's. */
  states: Float32Array<ArrayBuffer>;
}

/** The segments that the listener remembers, oldest first. */
export type Memory = readonly EncodedSegment[];

export function cutIntoSegments(message: Segment, { segmentTokens }: ListenerConfig): Segment[] {
  const tokens = [...message.tokens, END];
  return range(Math.ceil(tokens.length / segmentTokens)).map((piece) => ({
    ...message,
    tokens: tokens.slice(piece * segmentTokens, (piece + 1) * segmentTokens),
  }));
}

/** The first segment still in memory once `count` have been read. Only whole ones are dropped. */
export function rememberedFrom(
  segments: readonly Segment[],
  count: number,
  { memoryTokens }: ListenerConfig,
): number {
  let first = count;
  for (let used = 0; first > 0; first--) {
    used += at(segments, first - 1).tokens.length;
    if (used > memoryTokens) break;
  }
  return first;
}

/**
 * The first segment that has any effect on the states of the one at `index`. Each layer reaches
 * back by one memory, so encoding from here gives the same states as encoding from the start.
 */
export function influencedFrom(
  segments: readonly Segment[],
  index: number,
  config: ListenerConfig,
): number {
  return range(config.layers).reduce((first) => rememberedFrom(segments, first, config), index);
}
