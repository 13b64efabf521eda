/**
 * The decoder's forward pass: a Llama block with Transformer-XL's u, v and W_r (Dai et al. 2019), and
 * the feeling added to each of the person's words and normalised (Goel et al. 2022).
 */
import * as tf from '@tensorflow/tfjs';
import { at } from '../../../common/arrays';
import { FEELINGS, type Feelings } from '../../../common/labels';
import type { Placement, RotaryCache } from '../../ops/decoder-ops';
import type { Ops } from '../../ops/ops';
import { feelingRow } from '../feelings';
import type { DecoderConfig } from './entry';
import type { Parameters } from './parameters';

export class Network {
  constructor(
    private readonly ops: Ops,
    private readonly config: DecoderConfig,
    private readonly parameters: Parameters,
    private readonly caches: RotaryCache[],
  ) {}

  embed(ids: tf.Tensor, feelings: Feelings | null): tf.Tensor {
    const { words, feelings: table } = this.parameters;
    if (!feelings) return words(ids);
    const shares = FEELINGS.map((feeling) => feelings[feeling]);
    return words(ids, { addend: feelingRow(table, shares), epsilon: this.config.epsilon });
  }

  /** A layer's queries, keys and values: [T, (H + 2 * G) * D]. */
  project(x: tf.Tensor, layer: number): tf.Tensor {
    const { queryKeyValue, attentionNorm } = at(this.parameters.layers, layer);
    return this.ops.linear4(x, queryKeyValue, { norm: attentionNorm });
  }

  /** The rest of a layer. It adds the keys and values to the layer's cache. */
  transform(x: tf.Tensor, projected: tf.Tensor, layer: number, placement: Placement): tf.Tensor {
    const { ops, config } = this;
    const { relative, output, feedForwardNorm, gateUp, down } = at(this.parameters.layers, layer);
    const cache = at(this.caches, layer);
    ops.append(cache, placement, projected);
    const { heads } = config;
    const mixed = ops.attendRotary({ queries: projected, heads, relative, cache, placement });
    const attended = ops.linear4(mixed, output, { plus: x });
    const hidden = ops.linear4(attended, gateUp, { norm: feedForwardNorm, gated: true });
    return ops.linear4(hidden, down, { plus: attended });
  }

  /** The logits [T, V] of the token after each of a reply's `ids`. */
  logits(ids: tf.Tensor, placement: Placement): tf.Tensor {
    const { layers, logits, norm } = this.parameters;
    let x = this.embed(ids, null);
    for (const layer of layers.keys()) {
      const before = x;
      x = tf.tidy(() => this.transform(before, this.project(before, layer), layer, placement));
      before.dispose();
    }
    return logits(x, { norm });
  }
}
