/**
 * The fused ops that both models are written over. Each has a WGSL kernel in `webgpu/`, and a
 * portable twin in `cpu/` that is the fallback and the kernel's oracle.
 *
 * Shapes: T tokens, S keys, W width, H heads of D each, V vocabulary.
 *
 * Several replies are decoded as one batch, in L lanes. Their tokens are interleaved: token t
 * belongs to lane t mod L.
 */
import type { Tensor, Variable } from '@tensorflow/tfjs';

export type BackendName = 'webgpu' | 'wasm';

/** The real matrix is `values[row][column] * scales[row]`. */
export interface QuantisedMatrix {
  rows: number;
  columns: number;
  values: Int8Array; // [rows, columns], from -127 to 127
  scales: Float32Array; // [rows]
}

/** Layer normalisation; or with no bias, T5's RMS normalisation, which leaves the mean in. */
export interface Norm {
  gain: Tensor; // [W]
  bias?: Tensor; // [W]
  epsilon: number;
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

/** Applied in this order, after the bias. */
export interface Epilogue {
  gelu?: boolean;
  times?: Tensor; // [T, rows]
  plus?: Tensor; // [T, rows]
}

/** Takes [T, columns] to [T, rows]. */
export type Linear = (x: Tensor, epilogue?: Epilogue) => Tensor;

/** Transformer-XL's terms. */
export interface RelativeTerms {
  queryBiases: Tensor; // [2, H * D]: u, then v
  table: Tensor; // [distances, H * D]: W_r R
}

/** How a query's position less a key's, their distance, enters the score. */
export interface Distances {
  queryPositions: Tensor; // [T] int32
  keyPositions: Tensor; // [S] int32
  /** The distance in the tables' first row. A distance beyond either end takes the end's row. */
  first: number;
  bias: Tensor; // [distances, H]
  relative?: RelativeTerms;
  /** Hides the keys at a negative distance. */
  causal?: boolean;
}

export interface Attention {
  queries: Tensor; // [T, H * D]
  keysValues: Tensor; // [S * L, 2 * H * D]: each row is a key, then its value
  heads: number;
  scale: number;
  distances?: Distances;
}

/** A query attends only to the keys of its own lane. With one lane, all queries share them. */
export function lanesOf({ keysValues, distances }: Attention): number {
  return distances ? sizeOf(keysValues)[0] / distances.keyPositions.size : 1;
}

/** The kernel keeps a query's scores in workgroup memory. */
export const MAX_KEYS = 1024;

/** The listener's special tokens. Of them, only END is ever sampled. */
export const START = 0;
export const END = 1;
export const SPECIAL_TOKENS = 3;

export interface Sampling {
  temperature: number;
  /** Tokens less likely than this share of the likeliest, after the temperature, are dropped. */
  minP: number;
  /** No run of this many tokens is written twice. */
  noRepeat: number;
  /** END is held back until this many tokens are written. */
  minTokens: number;
}

/** Replies being written. They live on the backend, so that a step needs no readback. */
export interface Draft {
  tokens: Variable; // [(1 + steps) * L] int32: START, then the replies so far
  cursors: Variable; // [L] int32: the step of the last token
  last: Variable; // [L] int32: the last token
  noise: Tensor; // [steps * L] uniform in [0, 1)
}

export interface Recording {
  replay(times: number): void;
  dispose(): void;
}

export interface Ops {
  readonly backend: BackendName;
  /** How many tokens to write between two looks at them. */
  readonly stepsPerRead: number;

  /** Moves a table to the backend. */
  embedding(table: QuantisedMatrix): Embedding;
  /** Moves a matrix to the backend. */
  linear(matrix: QuantisedMatrix, bias?: Float32Array): Linear;
  normalise(x: Tensor, norm: Norm): Tensor;
  /** Softmax attention on `scale * ((q + u)·k + (q + v)·table[d] + bias[d])`, giving [T, H * D]. */
  attend(attention: Attention): Tensor;
  /** Sets `cache[positions[t] * L + t mod L] = rows[t]`, in place. */
  write(cache: Variable, positions: Tensor, rows: Tensor, lanes: number): void;
  /** Draws a token for each lane from logits [L, V], and appends it to the draft. */
  sample(logits: Tensor, draft: Draft, sampling: Sampling): void;
  /** The log-probabilities [T, 1] that logits [T, V] give to targets [T]. */
  score(logits: Tensor, targets: Tensor): Tensor;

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
