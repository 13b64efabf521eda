/**
 * The encoder-decoder's forward pass: a Transformer-XL encoder and decoder (Dai et al. 2019), with the
 * feeling added to each word and normalised (Goel et al. 2022).
 */
import * as tf from '@tensorflow/tfjs';
import { at } from '../../../common/arrays';
import type { Ops } from '../../ops/ops';
import type { EncoderDecoderConfig } from './entry';
import type { CrossAttention, FeedForward, Parameters, SelfAttention } from './parameters';

/** What a stack's tokens attend to, and where they stand to it. */
export interface Context {
  caches: tf.Variable[]; // for each layer, [rows, 2 * H * D]
  querySlots: tf.Tensor; // [T, 2]
  keySlots: tf.Tensor; // [S, 2]
  batchSize: number;
}

export class Network {
  constructor(
    private readonly ops: Ops,
    private readonly config: EncoderDecoderConfig,
    private readonly parameters: Parameters,
  ) {}

  /**
   * Reads a segment over the memory, and adds its keys and values to the caches of the encoder's
   * layers and then the decoder's. Gives a tensor for each cache, whose rows end with them.
   */
  encode(ids: tf.Tensor, feeling: tf.Tensor, context: Context): tf.Tensor[] {
    const { words, inputScale, encoder, encoderNorm, decoder } = this.parameters;
    const states: tf.Tensor[] = [];

    let x = words(ids, { addend: feeling, epsilon: this.config.epsilon, ...inputScale });
    encoder.forEach((layer, index) => {
      const attended = this.attend(x, layer.attention, context, index, false);
      states.push(attended.projected);
      x = feedForward(attended.x, layer.feedForward);
    });
    for (const { cross } of decoder) {
      const into = { cache: at(context.caches, states.length), slots: context.querySlots };
      states.push(cross.keyValue(x, { norm: encoderNorm, into }));
    }
    return states;
  }

  /**
   * Gives the logits [T, V] of the token after each of `ids`. `reply` is the reply so far, and in
   * `memory` a token's position is that of its message.
   */
  decode(ids: tf.Tensor, reply: Context, memory: Context): tf.Tensor {
    const { words, decoder, decoderNorm, logits } = this.parameters;

    let x = words(ids);
    decoder.forEach((layer, index) => {
      // Scoring takes hundreds of tokens at once, so each layer frees its own work.
      x = tf.tidy(() => {
        const attended = this.attend(x, layer.attention, reply, index, true).x;
        return feedForward(
          this.crossAttend(attended, layer.cross, memory, index),
          layer.feedForward,
        );
      });
    });
    return logits(x, { norm: decoderNorm });
  }

  private attend(
    x: tf.Tensor,
    { norm, queryKeyValue, output, distanceBias, relative }: SelfAttention,
    { caches, ...placed }: Context,
    layer: number,
    causal: boolean,
  ): { x: tf.Tensor; projected: tf.Tensor } {
    const { heads, maxDistance } = this.config;
    const cache = at(caches, layer);
    const projected = queryKeyValue(x, { norm, into: { cache, slots: placed.querySlots } });
    const mixed = this.ops.attend({
      queries: projected,
      keysValues: cache,
      heads,
      scale: 1, // T5 does not divide by √d
      distances: { ...placed, first: -maxDistance, bias: distanceBias, relative, causal },
    });
    return { x: output(mixed, { plus: x }), projected };
  }

  private crossAttend(
    x: tf.Tensor,
    { norm, query, output, ageBias }: CrossAttention,
    { caches, ...placed }: Context,
    layer: number,
  ): tf.Tensor {
    const mixed = this.ops.attend({
      queries: query(x, { norm }),
      keysValues: at(caches, layer),
      heads: this.config.heads,
      scale: 1,
      distances: { ...placed, first: 0, bias: ageBias },
    });
    return output(mixed, { plus: x });
  }
}

function feedForward(x: tf.Tensor, { norm, gateUp, down }: FeedForward): tf.Tensor {
  return down(gateUp(x, { norm, activation: 'gated' }), { plus: x });
}
