/** Gathers one model's files from a source, and hands out its tensors by name and shape. */
import { WeightsError } from '../../common/errors';
import type { QuantisedMatrix } from '../ops/ops';
import { release } from '../../common/release';
import { sha256 } from '../../common/sha256';
import { parseTokenizer, type Tokenizer } from '../tokenizer';
import { filesOf, type StoredModel, type WeightFile } from './files';
import type { Manifest } from './manifest';
import { parseSafetensors, valuesIn } from './safetensors';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Where weights come from: a server in the browser, a folder under Node. */
export interface WeightSource<Listed = Manifest> {
  readonly manifest: Listed;
  /** Resolves only with bytes that have passed `verify`. */
  read(file: WeightFile): Promise<Bytes>;
}

export interface Weights {
  /** Changes whenever the model's files or sizes do. */
  hash: string;
  tokenizer: Tokenizer;
  floats(name: string, ...shape: number[]): Float32Array;
  matrix(name: string, rows: number, columns: number): QuantisedMatrix;
  /** Frees the matrices, once a model has been made of them. */
  release(): void;
}

export async function verify(file: WeightFile, bytes: Bytes): Promise<Bytes> {
  if (bytes.length !== file.bytes) {
    throw new WeightsError(`${file.path} has ${bytes.length} bytes in place of ${file.bytes}.`);
  }
  if ((await sha256(bytes)) !== file.sha256) {
    throw new WeightsError(`${file.path} is damaged: it does not match its hash.`);
  }
  return bytes;
}

/** One name for a model's sizes and all of its files. */
export function hashOf(model: StoredModel): Promise<string> {
  return sha256(JSON.stringify([model.config, filesOf(model).map((file) => file.sha256)]));
}

export async function loadWeights(
  source: WeightSource<unknown>,
  model: StoredModel,
): Promise<Weights> {
  const tokenizer = parseTokenizer(await source.read(model.tokenizer));
  const shards: Bytes[] = [];
  // A browser holds on to a buffer that it has made or hashed, so only a copy can be freed at will.
  for (const shard of model.shards) shards.push(new Uint8Array(await source.read(shard)));
  const tensors = new Map(shards.flatMap((shard) => [...parseSafetensors(shard)]));

  return {
    hash: await hashOf(model),
    tokenizer,
    floats: (name, ...shape) => valuesIn(tensors, 'F32', name, shape),
    matrix: (name, rows, columns) => ({
      rows,
      columns,
      values: valuesIn(tensors, 'I8', `${name}.weight`, [rows, columns]),
      scales: valuesIn(tensors, 'F32', `${name}.scale`, [rows]),
    }),
    release() {
      shards.forEach(release);
    },
  };
}

/** Lends a model's weights to a task, and frees them after it. */
export async function withWeights<Result>(
  source: WeightSource<unknown>,
  model: StoredModel,
  task: (weights: Weights) => Result | Promise<Result>,
): Promise<Result> {
  const weights = await loadWeights(source, model);
  try {
    return await task(weights);
  } finally {
    weights.release();
  }
}
