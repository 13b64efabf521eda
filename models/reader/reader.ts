/** The reader: an encoder, mean-pooled, with a linear head for each set of labels. */
import * as tf from '@tensorflow/tfjs';
import { at, meanRow, sigmoids, softmax, sum } from '../../common/arrays';
import {
  byLabel,
  EMOTIONS,
  FEELINGS,
  labelled,
  onlyFeeling,
  RISKS,
  TOPICS,
} from '../../common/labels';
import type { Emotions, Feelings } from '../../common/labels';
import type { Screening, ScreeningContext, Span } from '../../common/screening';
import type { Linear, Ops } from '../ops/ops';
import type { Tokenizer } from '../tokenizer';
import type { Weights } from '../weights/load';
import type { OwnLabels, ReaderConfig } from '../weights/manifest';
import { CLS, contextTokens, SEP } from './context';
import { Encoder, type EncodedContext } from './encoder';
import { partsOf, windowsOf } from './spans';

export interface Reading {
  feelings: Feelings;
  emotions: Emotions;
  /** What `screen` would find in its windows, given no context. */
  windows: Span[];
  /** The probability of each of the user's own labels, in their order. Empty if there are none. */
  labels: number[];
}

/** What a manifest says of a reader, tuned or not. */
export interface ReaderEntry {
  config: ReaderConfig;
  topics?: string[] | undefined;
  cues?: string[] | undefined;
  labels?: OwnLabels | undefined;
}

type Head = 'feelings' | 'emotions' | 'risks' | 'topics' | 'cues' | 'labels';
/** A head with no labels has no logits. */
type Logits = (head: Head) => Float32Array;

export class Reader {
  readonly tokenizer: Tokenizer;
  private readonly encoder: Encoder;
  private readonly names: Record<Head, readonly string[]>;
  private readonly heads = new Map<string, Linear>();
  /** The most tokens of a text in a window, which also holds [CLS] and [SEP]. */
  private readonly windowSize: number;

  constructor(
    ops: Ops,
    private readonly entry: ReaderEntry,
    weights: Weights,
  ) {
    const { config, topics = TOPICS, cues = [] } = entry;
    const labels = entry.labels?.names ?? [];
    this.tokenizer = weights.tokenizer;
    this.encoder = new Encoder(ops, config, weights);
    this.names = { feelings: FEELINGS, emotions: EMOTIONS, risks: RISKS, topics, cues, labels };
    this.windowSize = config.windowTokens - 2;
    for (const [head, { length }] of Object.entries(this.names)) {
      if (length === 0) continue;
      const matrix = weights.matrix(head, length, config.width);
      this.heads.set(head, ops.linear(matrix, weights.floats(`${head}.bias`, length)));
    }
  }

  /** Reads a text with no context: a long one in windows, whose readings are averaged. */
  async read(text: string): Promise<Reading> {
    const tokens = this.tokenizer.encode(text);
    if (tokens.length === 0) {
      // Another script, or an emoji without a word: there is nothing to read a feeling from.
      const emotions = byLabel(EMOTIONS, (emotion) => (emotion === 'neutral' ? 1 : 0));
      const labels = this.names.labels.map(() => 0);
      return { feelings: onlyFeeling('neutral'), emotions, windows: [], labels };
    }

    const windows = await this.logitsOf(windowsOf(tokens, this.windowSize));
    const mean = (head: Head, shares: (logits: Float32Array) => number[]): number[] => {
      const rows = windows.map((logits) => shares(logits(head)));
      return this.names[head].map((_, i) => sum(rows.map((row) => at(row, i))) / rows.length);
    };
    return {
      feelings: labelled(FEELINGS, mean('feelings', softmax)),
      emotions: labelled(EMOTIONS, mean('emotions', sigmoids)),
      windows: windows.map((logits) => this.spanOf(logits)),
      labels: mean('labels', this.entry.labels?.multiple ? sigmoids : softmax),
    };
  }

  /**
   * Reads a message's risk, topic and cues in the light of what was said before it. Where nothing
   * was, its reading `alone` saves a pass.
   */
  async screen(text: string, context: ScreeningContext, alone?: Reading): Promise<Screening> {
    const { tokenizer, windowSize } = this;
    const tokens = tokenizer.encode(text);
    if (tokens.length === 0) return { windows: [], parts: [] };

    const limit = this.entry.config.contextTokens ?? 0;
    const encoded = this.encoder.encodeContext(contextTokens(tokenizer, context, limit));
    const spansOf = async (stretches: number[][]): Promise<Span[]> =>
      (await this.logitsOf(stretches, encoded)).map((logits) => this.spanOf(logits));
    try {
      return {
        windows:
          alone && encoded.length === 0
            ? alone.windows
            : await spansOf(windowsOf(tokens, windowSize)),
        parts: await spansOf(partsOf(text, tokenizer, windowSize)),
      };
    } finally {
      tf.dispose(encoded);
    }
  }

  private spanOf(logits: Logits): Span {
    return {
      risks: labelled(RISKS, softmax(logits('risks'))),
      topics: labelled(this.names.topics, softmax(logits('topics'))),
      cues: labelled(this.names.cues, sigmoids(logits('cues'))),
    };
  }

  private async logitsOf(stretches: number[][], context: EncodedContext = []): Promise<Logits[]> {
    const order = [...this.heads.keys()];
    const all: Logits[] = [];
    for (const stretch of stretches) {
      const ids = [CLS, ...stretch, SEP];
      const outputs = await this.encoder.read(ids, context, [...this.heads.values()]);
      // The heads are linear, so the mean of the tokens' logits is the logits of the tokens' mean.
      all.push((head) => meanRow(outputs[order.indexOf(head)] ?? new Float32Array(), ids.length));
    }
    return all;
  }
}
