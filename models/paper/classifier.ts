/** Goel et al.'s classifier: word embedding → LSTM → dense → softmax over the 8 groups. */
import * as tf from '@tensorflow/tfjs';
import { at, softmax } from '../../common/arrays';
import { labelled, PAPER_GROUPS, type PaperGroup } from '../../common/labels';
import { T5_TOKENS } from '../listener/encoder-decoder/entry';
import type { Embedding, Linear, Ops } from '../ops/ops';
import { integers, readAll } from '../ops/tensors';
import type { Tokenizer } from '../tokenizer';
import type { Weights } from '../weights/load';
import type { ClassifierConfig } from './manifest';

export class Classifier {
  readonly tokenizer: Tokenizer;
  private readonly words: Embedding;
  private readonly input: Linear; // W to 4 * C
  private readonly recurrent: Linear; // C to 4 * C
  private readonly dense: Linear;
  private readonly groups: Linear;

  constructor(
    private readonly ops: Ops,
    private readonly config: ClassifierConfig,
    weights: Weights,
  ) {
    const { vocabulary, width, cells, dense } = config;
    const linear = (name: string, rows: number, columns: number): Linear =>
      ops.linear(weights.matrix(name, rows, columns), weights.floats(`${name}.bias`, rows));
    this.tokenizer = weights.tokenizer;
    this.words = ops.embedding(weights.matrix('words', vocabulary, width));
    this.input = linear('input', 4 * cells, width);
    this.recurrent = ops.linear(weights.matrix('recurrent', 4 * cells, cells));
    this.dense = linear('dense', dense, cells);
    this.groups = linear('groups', PAPER_GROUPS.length, dense);
  }

  /** A probability for each group. Of a long text it reads the end. */
  async read(text: string): Promise<Record<PaperGroup, number>> {
    const tokens = [...this.tokenizer.encode(text), T5_TOKENS.end].slice(-this.config.maxTokens);
    const dense = await readAll(this.ops, () => [this.dense(this.lastHidden(tokens))]);
    // No kernel has a ReLU, and this is the only one: a hundred numbers, once a text.
    const rectified = at(dense, 0).map((value) => Math.max(value, 0));
    const logits = await readAll(this.ops, () => [
      this.groups(tf.tensor(rectified, [1, rectified.length])),
    ]);
    return labelled(PAPER_GROUPS, softmax(at(logits, 0)));
  }

  private lastHidden(tokens: number[]): tf.Tensor {
    const { cells } = this.config;
    const inputs = this.input(this.words(integers(tokens)));
    const zeros = tf.tensor(new Float32Array(cells), [1, cells]);
    let state = { hidden: zeros, cell: zeros };
    for (const step of tokens.keys())
      state = this.ops.lstm(inputs, step, this.recurrent(state.hidden), state.cell);
    return state.hidden;
  }
}
