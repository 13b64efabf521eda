/** The reader: a BERT-style encoder that reads the feelings, emotions and risk in a text. */
import * as tf from '@tensorflow/tfjs';
import { at, range, sigmoids, softmax, sum } from '../../common/arrays';
import {
  byLabel,
  EMOTIONS,
  FEELINGS,
  labelled,
  onlyFeeling,
  RISKS,
  TOPICS,
} from '../../common/labels';
import type { Emotions, Feelings, Risk, Topic } from '../../common/labels';
import type { Blend, Embedding, Linear, Norm, Ops } from '../ops/ops';
import { integers, readAll } from '../ops/tensors';
import type { Tokenizer } from '../tokenizer';
import type { Weights } from '../weights/load';
import type { OwnLabels, ReaderConfig } from '../weights/manifest';

const CLS = 2;
const SEP = 3;

/** One sentence counts for little in a long mean, so risk is also read in spans of this length. */
const SPAN_TOKENS = 48;

/** What the safety heads saw in one stretch of a text. */
export interface Span {
  risks: Record<Risk, number>;
  topics: Record<Topic, number>;
}

export interface Reading {
  feelings: Feelings;
  emotions: Emotions;
  /** They overlap, and cover the text. There are none if it has nothing that the reader can read. */
  spans: Span[];
  /** The probability of each of the user's own labels, in their order. Empty if there are none. */
  labels: number[];
}

type Window = Omit<Reading, 'spans'> & Span;

interface Block {
  query: Linear;
  keyValue: Linear;
  output: Linear;
  attentionNorm: Norm;
  up: Linear;
  down: Linear;
  norm: Norm;
}

export class Reader {
  readonly tokenizer: Tokenizer;
  private readonly words: Embedding;
  private readonly positions: Blend;
  /** ELECTRA's embeddings are narrower than its blocks. */
  private readonly widen: Linear | undefined;
  private readonly blocks: Block[];
  private readonly heads: Linear[];

  constructor(
    private readonly ops: Ops,
    private readonly config: ReaderConfig,
    weights: Weights,
    private readonly own?: OwnLabels,
  ) {
    const { vocabulary, embeddingWidth, width, feedForward, windowTokens, epsilon } = config;
    const tensor = (name: string, ...shape: number[]): tf.Tensor =>
      tf.tensor(weights.floats(name, ...shape), shape);
    const linear = (name: string, rows: number, columns = width): Linear =>
      ops.linear(weights.matrix(name, rows, columns), weights.floats(`${name}.bias`, rows));
    const norm = (name: string, size = width): Required<Norm> => ({
      gain: tensor(`${name}.weight`, size),
      bias: tensor(`${name}.bias`, size),
      epsilon,
    });

    this.tokenizer = weights.tokenizer;
    this.words = ops.embedding(weights.matrix('words', vocabulary, embeddingWidth));
    this.positions = {
      addend: tensor('positions', windowTokens, embeddingWidth),
      affine: norm('norm', embeddingWidth),
      epsilon,
    };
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
    this.heads = Object.entries({
      feelings: FEELINGS,
      emotions: EMOTIONS,
      risks: RISKS,
      topics: TOPICS,
      ...(own && { labels: own.names }),
    }).map(([name, labels]) => linear(name, labels.length));
  }

  /** Reads all of a text: a long one in windows of even size, whose readings are averaged. */
  async read(text: string): Promise<Reading> {
    const tokens = this.tokenizer.encode(text);
    const own = this.own?.names ?? [];
    if (tokens.length === 0) {
      // Another script, or an emoji without a word: there is nothing to read a feeling from.
      const emotions = byLabel(EMOTIONS, (emotion) => (emotion === 'neutral' ? 1 : 0));
      return { feelings: onlyFeeling('neutral'), emotions, spans: [], labels: own.map(() => 0) };
    }

    const count = Math.ceil(tokens.length / (this.config.windowTokens - 2));
    const windows = await this.readPieces(tokens, count, 1);
    const halves = Math.ceil(
      (2 * tokens.length) / Math.min(SPAN_TOKENS, this.config.windowTokens - 2),
    );
    const shorter = halves > 2 ? await this.readPieces(tokens, halves, 2) : [];
    return {
      feelings: byLabel(FEELINGS, (label) => sum(windows.map((w) => w.feelings[label])) / count),
      emotions: byLabel(EMOTIONS, (label) => sum(windows.map((w) => w.emotions[label])) / count),
      spans: [...windows, ...shorter].map(({ risks, topics }) => ({ risks, topics })),
      labels: own.map((_, i) => sum(windows.map((w) => at(w.labels, i))) / count),
    };
  }

  /** Cuts the tokens into even pieces, and reads each run of `run` pieces. */
  private async readPieces(tokens: number[], pieces: number, run: number): Promise<Window[]> {
    const cut = (piece: number): number => Math.floor((piece * tokens.length) / pieces);
    const windows: Window[] = [];
    for (const first of range(pieces - run + 1)) {
      windows.push(
        await this.readWindow([CLS, ...tokens.slice(cut(first), cut(first + run)), SEP]),
      );
    }
    return windows;
  }

  private async readWindow(tokens: number[]): Promise<Window> {
    // The heads are linear, so the mean of the tokens' logits is the logits of the tokens' mean.
    const logits = await readAll(this.ops, () => {
      const encoded = this.encode(integers(tokens));
      return this.heads.map((head) => head(encoded));
    });
    const head = (index: number): Float32Array =>
      meanRow(at(logits, index), at(logits, index).length / tokens.length);
    return {
      feelings: labelled(FEELINGS, softmax(head(0))),
      emotions: labelled(EMOTIONS, sigmoids(head(1))),
      risks: labelled(RISKS, softmax(head(2))),
      topics: labelled(TOPICS, softmax(head(3))),
      labels: this.own ? (this.own.multiple ? sigmoids : softmax)(head(4)) : [],
    };
  }

  private encode(ids: tf.Tensor): tf.Tensor {
    const { ops } = this;
    const { heads, width } = this.config;
    const scale = 1 / Math.sqrt(width / heads);

    let x = this.words(ids, this.positions);
    if (this.widen) x = this.widen(x);
    for (const block of this.blocks) {
      const queries = block.query(x);
      const mixed = ops.attend({ queries, keysValues: block.keyValue(x), heads, scale });
      x = ops.normalise(block.output(mixed, { plus: x }), block.attentionNorm);
      x = ops.normalise(block.down(block.up(x, { activation: 'gelu' }), { plus: x }), block.norm);
    }
    return x;
  }
}

function meanRow(matrix: Float32Array, columns: number): Float32Array {
  const rows = range(matrix.length / columns);
  return Float32Array.from(
    range(columns),
    (column) => sum(rows.map((row) => at(matrix, row * columns + column))) / rows.length,
  );
}
