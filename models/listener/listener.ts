/**
 * What every listener does: it encodes segments over its memory, and scores or writes replies.
 * `architectures.ts` lists the kinds that there are.
 *
 * Memory is plain data on the host, of which the backend keeps a copy. So it is stored as it is,
 * going back a turn costs nothing, and it outlives a lost device. Make one call at a time.
 */
import * as z from 'zod/mini';
import type { Sampling } from '../ops/sampling';
import type { Tokenizer } from '../tokenizer';
import { count } from '../weights/files';
import type { EncodedSegment, Memory, MemorySizes, Segment } from './segments';

export const MAX_CANDIDATES = 8;

export const tokenId = z.int().check(z.nonnegative());

/** How a listener's weights say that they are best sampled. */
export const samplingSettings = z.object({
  /** One for each attempt, coolest first. */
  temperatures: z.array(z.number().check(z.positive())).check(z.minLength(1)),
  minP: z.number().check(z.positive(), z.lte(1)),
  noRepeat: z.optional(count),
  minTokens: z.int().check(z.nonnegative()),
  maxTokens: count,
});

export type SamplingSettings = z.infer<typeof samplingSettings>;

export interface WriteSettings extends Omit<Sampling, 'noRepeat'> {
  /** With none, any run of tokens may come again. */
  noRepeat?: number | undefined;
  /** At most `MAX_CANDIDATES`. */
  candidates: number;
  maxTokens: number;
  seed: number;
  /** The start of the reply, which every candidate goes on from. The limits count what follows it. */
  prefix?: number[] | undefined;
  /** Stops a candidate before its end. It may by then have a few more tokens than it needed. */
  isEnough?: ((tokens: number[]) => boolean) | undefined;
}

export interface Written {
  tokens: number[];
  /** Whether the listener has ended the reply, as against being stopped or running out of room. */
  ended: boolean;
  /** The log-probability of each token, and of the end if it came. */
  scores: number[];
}

export interface Listener {
  /** Changes whenever its weights or sizes do. */
  readonly hash: string;
  readonly tokenizer: Tokenizer;
  readonly config: MemorySizes;
  readonly sampling: SamplingSettings;
  /** Whether `write` takes a `prefix`. */
  readonly canContinue: boolean;
  /**
   * How many memories' length before the remembered segments a rebuild starts. With one for each
   * layer it gives the very states that were lost. With none it gives those of a conversation that
   * began with what is remembered.
   */
  readonly rebuildReach: number;

  /** A message's or a reply's tokens, with those that open and close it. */
  frame(tokens: number[], isReply: boolean): number[];
  /** The pinned segment's tokens. There are none if it has no such segment, and takes no notes. */
  pin(notes: readonly string[]): number[];
  /** It may reject with the signal's reason, and it may run to its end. */
  encode(segment: Segment, memory: Memory, signal?: AbortSignal): Promise<EncodedSegment>;
  /** For each reply, the log-probability of each of its tokens and then of its end. */
  score(memory: Memory, replies: number[][]): Promise<number[][]>;
  /** Writes several replies as one batch, and yields them each time that they have grown. */
  write(memory: Memory, settings: WriteSettings): AsyncGenerator<Written[]>;
}
