/**
 * The reader's BERT-style encoder. A message attends to itself and its context, and a context only
 * to itself, so a context is encoded once for all of a message's spans.
 */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../../common/arrays';
import type { Blend, Embedding, Linear, Norm, Ops } from '../ops/ops';
import { sizeOf } from '../ops/ops';
import { integers, newCache, slots, readAll } from '../ops/tensors';
import type { Weights } from '../weights/load';
import type { ReaderConfig } from '../weights/manifest';
import { PART_TOKENS, type ContextToken } from './context';

interface Block {
  query: Linear;
  keyValue: Linear;
  output: Linear;
  attentionNorm: Norm;
  up: Linear;
  down: Linear;
  norm: Norm;
}

/** A context's keys and values in each layer. With no context there are none. */
export type EncodedContext = tf.Tensor[];

export class Encoder {
  private readonly words: Embedding;
  private readonly positions: Blend;
  private readonly contextTables: { positions: Float32Array; parts: Float32Array } | undefined;
  /** ELECTRA's embeddings are narrower than its blocks. */
  private readonly widen: Linear | undefined;
  private readonly blocks: Block[];

  constructor(
    private readonly ops: Ops,
    private readonly config: ReaderConfig,
    weights: Weights,
  ) {
    const { vocabulary, embeddingWidth, width, feedForward, epsilon } = config;
    const tensor = (name: string, ...shape: number[]): tf.Tensor =>
      tf.tensor(weights.floats(name, ...shape), shape);
    const linear = (name: string, rows: number, columns = width): Linear =>
      ops.linear(weights.matrix(name, rows, columns), weights.floats(`${name}.bias`, rows));
    const norm = (name: string, size = width): Norm => ({
      gain: tensor(`${name}.weight`, size),
      bias: tensor(`${name}.bias`, size),
      epsilon,
    });

    this.words = ops.embedding(weights.matrix('words', vocabulary, embeddingWidth));
    this.positions = {
      addend: tensor('positions', config.windowTokens, embeddingWidth),
      affine: norm('norm', embeddingWidth),
      epsilon,
    };
    this.contextTables = config.contextTokens
      ? {
          positions: weights
            .floats('context_positions', config.contextTokens, embeddingWidth)
            .slice(),
          parts: weights.floats('context_parts', PART_TOKENS.length, embeddingWidth).slice(),
        }
      : undefined;
    this.widen = embeddingWidth === width ? undefined : linear('widen', width, embeddingWidth);
    this.blocks = range(config.layers).map((layer) => ({
      query: linear(`blocks.${layer}.query`, width),
      keyValue: linear(`blocks.${layer}.key_value`, 2 * width),
      output: linear(`blocks.${layer}.output`, width),
      attentionNorm: norm(`blocks.${layer}.attention_norm`),
      up: linear(`blocks.${layer}.up`, feedForward),
      down: linear(`blocks.${layer}.down`, width, feedForward),
      norm: norm(`blocks.${layer}.norm`),
    }));
  }

  /** The caller disposes of what this gives. */
  encodeContext(tokens: ContextToken[]): EncodedContext {
    if (!this.contextTables || tokens.length === 0) return [];
    const { positions, parts } = this.contextTables;
    const width = this.config.embeddingWidth;
    const added = positions
      .subarray(0, tokens.length * width)
      .map((x, i) => x + at(parts, at(tokens, Math.floor(i / width)).part * width + (i % width)));
    return tf.tidy(() => {
      const addend = tf.tensor(added, [tokens.length, width]);
      const layers: EncodedContext = [];
      const ids = tokens.map(({ id }) => id);
      this.encode(ids, { ...this.positions, addend }, (own, layer) => (layers[layer] = own));
      return layers;
    });
  }

  /** Each head's outputs for each of a message's tokens. */
  async read(ids: number[], context: EncodedContext, heads: Linear[]): Promise<Float32Array[]> {
    const { ops } = this;
    const before = context[0] ? sizeOf(context[0])[0] : 0;
    const cache = before > 0 ? newCache(before + ids.length, 2 * this.config.width) : undefined;
    const rows = (count: number, first: number): tf.Tensor =>
      slots(range(count, first).map((row) => [row, row]));
    try {
      return await readAll(ops, () => {
        const encoded = this.encode(ids, this.positions, (own, layer) => {
          if (!cache) return own;
          ops.write(cache, rows(before, 0), at(context, layer));
          ops.write(cache, rows(ids.length, before), own);
          return cache;
        });
        return heads.map((head) => head(encoded));
      });
    } finally {
      cache?.dispose();
    }
  }

  /** Each token's state after the last block, with no context. */
  async states(ids: number[]): Promise<Float32Array> {
    return at(await readAll(this.ops, () => [this.encode(ids, this.positions, (own) => own)]), 0);
  }

  /** `attended` takes the tokens' own keys and values in a layer, and gives all that they see. */
  private encode(
    ids: number[],
    positions: Blend,
    attended: (own: tf.Tensor, layer: number) => tf.Tensor,
  ): tf.Tensor {
    const { ops } = this;
    const { heads, width } = this.config;
    const scale = 1 / Math.sqrt(width / heads);

    let x = this.words(integers(ids), positions);
    if (this.widen) x = this.widen(x);
    for (const [layer, block] of this.blocks.entries()) {
      const keysValues = attended(block.keyValue(x), layer);
      const mixed = ops.attend({ queries: block.query(x), keysValues, heads, scale });
      x = ops.normalise(block.output(mixed, { plus: x }), block.attentionNorm);
      x = ops.normalise(block.down(block.up(x, { activation: 'gelu' }), { plus: x }), block.norm);
    }
    return x;
  }
}
