/**
 * The decoder's ops: a 4-bit product with its adapter, and rotary attention over a 16-bit cache.
 *
 * Shapes: T tokens, H query heads that share G key heads of D each, and S numbers in R(i − j).
 */
import type { Tensor } from '@tensorflow/tfjs';
import type { RmsNorm } from './ops';

/** W + B A, as `four-bit.ts` lays it out. The layout is the same on every backend. */
export interface FourBitMatrix {
  rows: number;
  columns: number;
  rank: number;
  base: Tensor;
  adapter: Tensor;
}

/** What is done around the product in the same kernel, in this order. */
export interface FourBitFused {
  /** Of the input. */
  norm?: RmsNorm;
  /** Multiplies the first half of the outputs, after SiLU, by the second. */
  gated?: boolean;
  plus?: Tensor; // [T, outputs]
}

/** The CPU takes keys this many at a time, so each run of slots starts at a multiple of it. */
export const SLOT_BLOCK = 16;

/** The most that D + S may be. The WGSL kernel keeps a query in workgroup memory. */
export const MAX_QUERY = 256;

export interface CacheShape {
  keyHeads: number; // G
  headWidth: number; // D, a multiple of 16
  sinusoidWidth: number; // S, a multiple of 8
  /** A multiple of `SLOT_BLOCK`. */
  capacity: number;
}

/** One layer's keys, rotated to their positions, and its values. */
export interface RotaryCache extends CacheShape {
  /** In the backend's own layout. */
  data: Tensor;
  /** [positions, D + S]: the rotary cosines and sines, then the sinusoid's. */
  angles: Tensor;
}

/**
 * Where T new tokens go. The cache starts with `shared` tokens, which every sequence sees. After
 * them each of B sequences has `room` rows of its own, the first sequence's from `firstRow` on.
 */
export interface Placement {
  /** [T, 2] int32: step, and step * B + sequence. A token's position is `shared + step`. */
  slots: Tensor;
  batchSize: number;
  shared: number;
  firstRow: number;
  room: number;
}

export interface RotaryAttention {
  queries: Tensor; // [T, at least H * D]: each row begins with a query
  heads: number;
  /** [H * D * (2 + S)]: u, then v, then W_r. */
  relative: Tensor;
  cache: RotaryCache;
  placement: Placement;
}

export interface DecoderOps {
  /**
   * Comes before any of the others. It compiles and checks their shaders, or starts the CPU's helper
   * threads, which the reader should not have to wait for.
   */
  prepareDecoder(): Promise<void>;
  isDecoderPrepared(): boolean;
  /** Copies words to the backend now, so that the host's copy can be freed. */
  upload(words: Int32Array): Tensor;
  /** Takes [T, columns] to [T, outputs]. */
  linear4(x: Tensor, matrix: FourBitMatrix, fused?: FourBitFused): Tensor;
  /** The `data` of a cache. It holds nothing in particular until it is written. */
  allocateCache(shape: CacheShape): Tensor;
  /**
   * Puts keys and values in the cache. Each row of `states` ends with G keys and G values, as floats
   * or, if it is int32, as `toHalves` gives them.
   */
  append(cache: RotaryCache, placement: Placement, states: Tensor): void;
  /**
   * Causal attention on `(rotary (q + u)·k + (q + v)·W_r R(i − j)) / √D`, in one softmax over the
   * shared keys and the sequence's own. Gives [T, H * D].
   */
  attendRotary(attention: RotaryAttention): Tensor;
  /** The last `width` numbers of each row as 16-bit floats, two to an int32: [T, width / 2]. */
  toHalves(rows: Tensor, width: number): Tensor;
}
