/**
 * The fused ops that both models are written over. Each has a WGSL kernel in `webgpu/`, and a
 * portable twin in `cpu/` that is the fallback and the kernel's oracle.
 *
 * Shapes: T tokens, S keys, W width, H heads of D each, V vocabulary.
 *
 * A token's *place* is two integers: its position in the text, and its row in a cache of keys and
 * values. Several replies are decoded as one batch, in L lanes that share a cache: row r belongs to
 * lane r mod L.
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

/** What is done around a product in the same kernel, in this order. */
export interface Fused {
  /** RMS normalisation of the input. */
  norm?: Omit<Norm, 'bias'>;
  /** `gated` multiplies the first half of the outputs, after GELU, by the second. */
  activation?: 'gelu' | 'gated';
  plus?: Tensor; // [T, outputs]
  /** Also writes each token's last outputs, as many as the cache is wide, to its place's row. */
  into?: { cache: Variable; places: Tensor };
}

/** Takes [T, columns] to [T, outputs]. */
export type Linear = (x: Tensor, fused?: Fused) => Tensor;

export function outputsOf(rows: number, { activation }: Fused): number {
  return activation === 'gated' ? rows / 2 : rows;
}

/** How the kernels number the activations. */
export const ACTIVATIONS = [undefined, 'gelu', 'gated'] as const;

/** A product is best cut up one way for one token, another for a few, and a third for many. */
export const SHAPES = { one: 1, few: 8, many: 32 } as const;
export type Shape = keyof typeof SHAPES;

export function shapeOf(tokens: number): Shape {
  return tokens <= SHAPES.one ? 'one' : tokens <= SHAPES.few ? 'few' : 'many';
}

/** The variant of the linear kernel that serves each shape. */
export type Tuning = Record<Shape, string>;

export function onlyVariant(variant: string): Tuning {
  return { one: variant, few: variant, many: variant };
}

/** Transformer-XL's terms. */
export interface RelativeTerms {
  queryBiases: Tensor; // [2, H * D]: u, then v
  table: Tensor; // [distances, H * D]: W_r R
}

/** Where the keys are, and how a query's position less a key's, their distance, enters the score. */
export interface Distances {
  queryPlaces: Tensor; // [T, 2] int32
  keyPlaces: Tensor; // [S, 2] int32: those of lane 0
  /** A query attends only to the keys of its own lane. With one lane, all queries share them. */
  lanes: number;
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
  return sizeOf(distances?.keyPlaces ?? keysValues)[0];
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
  lanes: number;
  /** [(1 + steps) * L, 2]: by row, a token and its log-probability. A lane begins with START. */
  written: Variable;
  noise: Tensor; // [steps * L] uniform in [0, 1)
}

/** The last token in each of the T lanes that are still being written. */
export interface Ends {
  tokens: Variable; // [T] int32
  places: Variable; // [T, 2] int32
}

/** An LSTM's state, in C cells. */
export interface LstmState {
  hidden: Tensor; // [1, C]
  cell: Tensor; // [1, C]
}

export interface Recording {
  replay(times: number): void;
  dispose(): void;
}

export interface Ops {
  readonly backend: BackendName;
  /** Tells one adapter from another. */
  readonly device: string;
  /** How many tokens to write between two looks at them. */
  readonly stepsPerRead: number;
  /** The linear kernel's variants that this device can run. The first serves until `tune`. */
  readonly variants: readonly string[];
  tune(tuning: Tuning): Promise<void>;

  /** Copies a table to the backend. */
  embedding(table: QuantisedMatrix): Embedding;
  /** Copies a matrix to the backend. */
  linear(matrix: QuantisedMatrix, bias?: Float32Array): Linear;
  normalise(x: Tensor, norm: Norm): Tensor;
  /** Softmax attention on `scale * ((q + u)·k + (q + v)·table[d] + bias[d])`, giving [T, H * D]. */
  attend(attention: Attention): Tensor;
  /** Copies rows [T, W] to their places in a cache. */
  write(cache: Variable, places: Tensor, rows: Tensor): void;
  /** Draws a token after each end from logits [T, V], adds it to the draft, and moves the end on. */
  sample(logits: Tensor, draft: Draft, ends: Ends, sampling: Sampling): void;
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
