/**
 * The listener's forward pass: a Transformer-XL encoder and decoder (Dai et al. 2019), with the
 * feeling added to each word and normalised (Goel et al. 2022).
 */
import type * as tf from '@tensorflow/tfjs';
import { at } from '../arrays';
import type { Ops } from '../ops/ops';
import type { ListenerConfig } from '../weights/manifest';
import type { CrossAttention, FeedForward, Parameters, SelfAttention } from './parameters';

/** What a stack's tokens attend to: all that came before them, and room for themselves. */
export interface Context {
  caches: tf.Variable[]; // for each layer, [S * L, 2 * H * D]
  keyPositions: tf.Tensor; // [S]: 0 to S - 1
  lanes: number;
}

/** The memory, as the decoder sees it. */
export interface Source {
  keysValues: tf.Tensor[]; // for each layer, [S, 2 * H * D]
  keyMessages: tf.Tensor; // [S]: each key's message
  queryMessages: tf.Tensor; // [T]: the message being answered
}

export class Network {
  constructor(
    private readonly ops: Ops,
    private readonly config: ListenerConfig,
    private readonly parameters: Parameters,
  ) {}

  /** Reads a segment over the memory, and gives its keys and values for each stack's layers. */
  encode(ids: tf.Tensor, feeling: tf.Tensor, positions: tf.Tensor, context: Context): tf.Tensor[] {
    const { words, encoder, encoderNorm, decoder } = this.parameters;
    const keysValues: tf.Tensor[] = [];

    let x = words(ids, { addend: feeling, epsilon: this.config.epsilon });
    encoder.forEach((layer, index) => {
      const attended = this.attend(x, layer.attention, positions, context, index, false);
      keysValues.push(attended.keysValues);
      x = this.feedForward(attended.x, layer.feedForward);
    });
    const encoded = this.ops.normalise(x, encoderNorm);
    return [...keysValues, ...decoder.map(({ cross }) => cross.keyValue(encoded))];
  }

  /** Gives the logits [T, V] of the token after each of `ids`. */
  decode(ids: tf.Tensor, positions: tf.Tensor, context: Context, source: Source): tf.Tensor {
    const { words, decoder, decoderNorm, logits } = this.parameters;

    let x = words(ids);
    decoder.forEach((layer, index) => {
      x = this.attend(x, layer.attention, positions, context, index, true).x;
      x = this.crossAttend(x, layer.cross, source, index);
      x = this.feedForward(x, layer.feedForward);
    });
    return logits(this.ops.normalise(x, decoderNorm));
  }

  private attend(
    x: tf.Tensor,
    { norm, query, keyValue, output, distanceBias, relative }: SelfAttention,
    positions: tf.Tensor,
    { caches, keyPositions, lanes }: Context,
    layer: number,
    causal: boolean,
  ): { x: tf.Tensor; keysValues: tf.Tensor } {
    const normed = this.ops.normalise(x, norm);
    const keysValues = keyValue(normed);
    const cache = at(caches, layer);
    this.ops.write(cache, positions, keysValues, lanes);
    const mixed = this.ops.attend({
      queries: query(normed),
      keysValues: cache,
      heads: this.config.heads,
      scale: 1, // T5 does not divide by √d
      distances: {
        queryPositions: positions,
        keyPositions,
        first: -this.config.maxDistance,
        bias: distanceBias,
        relative,
        causal,
      },
    });
    return { x: output(mixed, { plus: x }), keysValues };
  }

  private crossAttend(
    x: tf.Tensor,
    { norm, query, output, ageBias }: CrossAttention,
    source: Source,
    layer: number,
  ): tf.Tensor {
    const mixed = this.ops.attend({
      queries: query(this.ops.normalise(x, norm)),
      keysValues: at(source.keysValues, layer),
      heads: this.config.heads,
      scale: 1,
      distances: {
        queryPositions: source.queryMessages,
        keyPositions: source.keyMessages,
        first: 0,
        bias: ageBias,
      },
    });
    return output(mixed, { plus: x });
  }

  private feedForward(x: tf.Tensor, { norm, gate, up, down }: FeedForward): tf.Tensor {
    const normed = this.ops.normalise(x, norm);
    return down(gate(normed, { gelu: true, times: up(normed) }), { plus: x });
  }
}
