/**
 * The fused ops that the models are written over. Each has a WGSL kernel in `webgpu/`, and a CPU
 * kernel in `cpu/` that is the fallback and the reference in tests.
 *
 * Shapes: T tokens, S keys, W width, H heads of D each, V vocabulary.
 *
 * A *slot* is two integers: a token's position in the text, and its row in a cache of keys and
 * values. A batch of B sequences shares one cache, in which row r belongs to sequence r mod B.
 */
import type { Tensor, Variable } from '@tensorflow/tfjs';
import type { DecoderOps } from './decoder-ops';
import type { ActiveBatch, Generation, Sampling } from './sampling';
import type { VariantChoices, Variants } from './variants';

export type BackendName = 'webgpu' | 'wasm';

/** The real matrix is `values[row][column] * scales[row]`. */
export interface QuantisedMatrix {
  rows: number;
  columns: number;
  values: Int8Array; // [rows, columns], from -127 to 127
  scales: Float32Array; // [rows]
}

/** RMS normalisation, which leaves the mean in. */
export interface RmsNorm {
  gain: Tensor; // [W]
  epsilon: number;
}

/** Layer normalisation. */
export interface Norm extends RmsNorm {
  bias: Tensor; // [W]
}

/** What embed-add-normalise adds to the words, and the scale that it gives the normalised sum. */
export interface Blend {
  addend: Tensor; // [at least T, W] for a row a token, or [1, W] for the same row on all
  epsilon: number;
  /** With none, the sum is put back at its word's own mean and deviation. */
  affine?: { gain: Tensor; bias: Tensor };
}

/** Looks up ids [T], giving [T, W]. */
export type Embedding = (ids: Tensor, blend?: Blend) => Tensor;

/** What is done around a product in the same kernel, in this order. */
export interface Fused {
  /** Of the input. */
  norm?: RmsNorm;
  /** `gated` multiplies the first half of the outputs, after GELU, by the second. */
  activation?: 'gelu' | 'gated';
  plus?: Tensor; // [T, outputs]
  /** Also writes each token's last outputs, as many as the cache is wide, to its slot. */
  into?: { cache: Variable; slots: Tensor };
}

/** Takes [T, columns] to [T, outputs]. */
export type Linear = (x: Tensor, fused?: Fused) => Tensor;

export function outputsOf(rows: number, { activation }: Fused): number {
  return activation === 'gated' ? rows / 2 : rows;
}

/** How the kernels number the activations. */
export const ACTIVATIONS = [undefined, 'gelu', 'gated'] as const;

/** Transformer-XL's terms. */
export interface RelativeTerms {
  queryBiases: Tensor; // [2, H * D]: u, then v
  table: Tensor; // [distances, H * D]: W_r R
}

/** Where the keys are, and how a query's position less a key's, their distance, enters the score. */
export interface Distances {
  querySlots: Tensor; // [T, 2] int32
  keySlots: Tensor; // [S, 2] int32: those of the batch's first sequence
  /** A query attends only to its own sequence's keys. With a batch of one, all share them. */
  batchSize: number;
  /** The distance in the tables' first row. A distance beyond either end takes the end's row. */
  first: number;
  bias: Tensor; // [distances, H]
  relative?: RelativeTerms;
  /** Hides the keys at a negative distance. */
  causal?: boolean;
}

export interface Attention {
  queries: Tensor; // [T, at least H * D]: each row begins with a query
  keysValues: Tensor; // [rows, 2 * H * D]: each row is a key, then its value
  heads: number;
  scale: number;
  /** With none, every row is a key. */
  distances?: Distances;
}

export function keysOf({ keysValues, distances }: Attention): number {
  return sizeOf(distances?.keySlots ?? keysValues)[0];
}

/** The WGSL kernels keep a query's scores in workgroup memory. */
export const MAX_KEYS = 1024;

/** An LSTM's state, in C cells. */
export interface LstmState {
  hidden: Tensor; // [1, C]
  cell: Tensor; // [1, C]
}

export interface Recording {
  replay(times: number): void;
  dispose(): void;
}

/** Whatever goes wrong in the backend itself is thrown as a `BackendError`. */
export interface Ops extends DecoderOps {
  readonly backend: BackendName;
  /** Tells one adapter from another. */
  readonly device: string;
  /** How many of the CPU's threads the kernels may use. */
  readonly threads: number;
  /** How many tokens to generate between two readbacks. */
  readonly stepsPerRead: number;
  readonly variants: Variants;
  useVariants(choices: Partial<VariantChoices>): Promise<void>;

  /** Copies a table to the backend. */
  embedding(table: QuantisedMatrix): Embedding;
  /** Copies a matrix to the backend. */
  linear(matrix: QuantisedMatrix, bias?: Float32Array): Linear;
  /** Copies a table to the backend once, to be looked up in and to be multiplied by. */
  tiedEmbedding(table: QuantisedMatrix): { embedding: Embedding; linear: Linear };
  normalise(x: Tensor, norm: Norm): Tensor;
  /** Softmax attention on `scale * ((q + u)·k + (q + v)·table[d] + bias[d])`, giving [T, H * D]. */
  attend(attention: Attention): Tensor;
  /** Copies rows [T, W] to their slots in a cache. */
  write(cache: Variable, slots: Tensor, rows: Tensor): void;
  /** Draws each active sequence's next token from logits [T, V], and makes it that one's last. */
  sample(logits: Tensor, generation: Generation, active: ActiveBatch, sampling: Sampling): void;
  /** The log-probabilities [T, 1] that logits [T, V] give to targets [T]. */
  score(logits: Tensor, targets: Tensor): Tensor;
  /**
   * One step of an LSTM from `cell`. Its gates (input, forget, candidate, output) are that step's row
   * of inputs [T, 4 * C] plus recurrent [1, 4 * C].
   */
  lstm(inputs: Tensor, step: number, recurrent: Tensor, cell: Tensor): LstmState;

  /** Captures a step without taking it. The step must keep all that changes in variables. */
  record(step: () => void): Recording;
  /** Waits for the work so far, and rejects if any of it failed. Use it in place of `data()`. */
  read(tensor: Tensor): Promise<Float32Array | Int32Array>;
  /** Frees the backend, with every tensor on it. */
  close(): void;
}

/** The rows and columns of a matrix. */
export function sizeOf(matrix: Tensor): [rows: number, columns: number] {
  const [rows, columns] = matrix.shape as number[];
  if (rows === undefined || columns === undefined) throw new RangeError('Expected a matrix.');
  return [rows, columns];
}
