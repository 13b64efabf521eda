/** What the models are written over for the peers: once, for both ONNX and stock TensorFlow.js. */
import type { QuantisedMatrix } from '../../models/ops/ops';

export type Layer<T> = (x: T) => T;

export interface Algebra<T> {
  constant(values: Float32Array, shape: number[]): T;
  embedding(table: QuantisedMatrix): Layer<T>;
  linear(matrix: QuantisedMatrix, bias?: Float32Array): Layer<T>;
  /** Layer normalisation; or with no bias, RMS normalisation. */
  norm(epsilon: number, gain: Float32Array, bias?: Float32Array): Layer<T>;

  add(a: T, b: T): T;
  subtract(a: T, b: T): T;
  multiply(a: T, b: T): T;
  sqrt(x: T): T;
  gelu(x: T): T;
  /** Over the last axis. */
  softmax(x: T): T;
  /** The axis stays, with size 1. */
  mean(x: T, axis: number): T;
  /** Over the last two axes. */
  matMul(a: T, b: T): T;
  /** The same, with the last two axes of `b`, which has `rank` of them, swapped. */
  matMulTransposed(a: T, b: T, rank: number): T;

  /** A size of 0 keeps that axis as it is, and -1 takes what is left. */
  reshape(x: T, shape: number[]): T;
  transpose(x: T, axes: number[]): T;
  concat(a: T, b: T, axis: number): T;
  /** Cuts a matrix's columns into equal parts. */
  split(x: T, parts: number): T[];
  gather(x: T, indices: T, axis: number): T;
  /** Leaves out the first `count[0]` along an axis. */
  drop(x: T, count: T, axis: number): T;
}

/** A size given by a name can differ from one run to the next. */
export type Input<T> = (name: string, shape: (number | string)[], type?: 'int32') => T;
export type Named<T> = Record<string, T>;
export type Graph<T> = (input: Input<T>) => Named<T>;

export const GRAPHS = ['reader', 'encoder', 'decoder'] as const;
export type GraphName = (typeof GRAPHS)[number];

/** A runtime with the three graphs loaded. */
export interface Peer<T> {
  run(graph: GraphName, inputs: Named<T>): Promise<Named<T>>;
  tensor(values: Float32Array | Int32Array, shape: number[]): T;
  read(tensor: T): Promise<Float32Array>;
  dispose(tensors: T[]): void;
}

export function named<T>(tensors: Named<T>, name: string): T {
  const tensor = tensors[name];
  if (tensor === undefined) throw new RangeError(`There is no tensor named ${name}.`);
  return tensor;
}

/** Fills `target` with a matrix's values as [columns, rows], which is how both peers take them. */
export function transposeInto<Values extends Int8Array | Float32Array>(
  target: Values,
  { rows, columns, values }: QuantisedMatrix,
  scales?: Float32Array,
): Values {
  for (let row = 0; row < rows; row++) {
    const scale = scales?.[row] ?? 1;
    for (let column = 0; column < columns; column++) {
      target[column * rows + row] = values[row * columns + column]! * scale;
    }
  }
  return target;
}
