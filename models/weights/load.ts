/** Gathers one model's files from a source, and hands out its tensors by name and shape. */
import { WeightsError } from '../errors';
import type { QuantisedMatrix } from '../ops/ops';
import { sha256 } from '../sha256';
import { parseTokenizer, type Tokenizer } from '../tokenizer';
import { filesOf, type Manifest, type StoredModel, type WeightFile } from './manifest';
import { parseSafetensors, type StoredTensor } from './safetensors';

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
  const tensors = new Map<string, StoredTensor>();
  for (const shard of model.shards) {
    for (const entry of parseSafetensors(await source.read(shard))) tensors.set(...entry);
  }

  function take<Values>(type: new () => Values, name: string, shape: number[]): Values {
    const tensor = tensors.get(name);
    if (!(tensor?.values instanceof type) || tensor.shape.join() !== shape.join()) {
      throw new WeightsError(`The weights have no ${name} of shape [${shape.join(', ')}].`);
    }
    return tensor.values;
  }

  return {
    hash: await hashOf(model),
    tokenizer,
    floats: (name, ...shape) => take(Float32Array, name, shape),
    matrix: (name, rows, columns) => ({
      rows,
      columns,
      values: take(Int8Array, `${name}.weight`, [rows, columns]),
      scales: take(Float32Array, `${name}.scale`, [rows]),
    }),
  };
}
