/** The listener's weights, laid out by layer and moved to a backend. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../arrays';
import { FEELINGS } from '../labels';
import type { Embedding, Linear, Norm, Ops, RelativeTerms } from '../ops/ops';
import type { Weights } from '../weights/load';
import type { ListenerConfig } from '../weights/manifest';

interface Projections {
  norm: Norm;
  query: Linear; // W to H * D
  keyValue: Linear; // W to 2 * H * D
  output: Linear; // H * D to W
}

export interface SelfAttention extends Projections {
  distanceBias: tf.Tensor; // [2 * maxDistance + 1, H], shared by a stack's layers
  relative: RelativeTerms;
}

export interface CrossAttention extends Projections {
  ageBias: tf.Tensor; // [maxAge + 1, H]
}

export interface FeedForward {
  norm: Norm;
  gate: Linear;
  up: Linear;
  down: Linear;
}

interface Layer {
  attention: SelfAttention;
  feedForward: FeedForward;
}

export interface Parameters {
  words: Embedding;
  /** [34, W], times s: a row for each feeling, then one for the listener's own voice. */
  feelings: Float32Array;
  encoder: Layer[];
  encoderNorm: Norm;
  decoder: (Layer & { cross: CrossAttention })[];
  decoderNorm: Norm;
  logits: Linear; // W to V
}

/** R for each signed distance: [2 * maxDistance + 1, sinusoidWidth]. */
function sinusoid({ maxDistance, sinusoidWidth }: ListenerConfig): tf.Tensor {
  const rates = range(sinusoidWidth / 2).map((i) => 10_000 ** ((-2 * i) / sinusoidWidth));
  return tf.tensor(
    range(2 * maxDistance + 1, -maxDistance).map((distance) => [
      ...rates.map((rate) => Math.sin(distance * rate)),
      ...rates.map((rate) => Math.cos(distance * rate)),
    ]),
  );
}

export function loadParameters(ops: Ops, config: ListenerConfig, weights: Weights): Parameters {
  const { vocabulary, width, heads, headWidth, feedForward, epsilon } = config;
  const inner = heads * headWidth;
  const distances = sinusoid(config);

  const tensor = (name: string, ...shape: number[]): tf.Tensor =>
    tf.tensor(weights.floats(name, ...shape), shape);
  const linear = (name: string, rows: number, columns = width): Linear =>
    ops.linear(weights.matrix(name, rows, columns));
  const norm = (name: string): Norm => ({ gain: tensor(`${name}.norm.weight`, width), epsilon });

  const projections = (name: string): Projections => ({
    norm: norm(name),
    query: linear(`${name}.query`, inner),
    keyValue: linear(`${name}.key_value`, 2 * inner),
    output: linear(`${name}.output`, width, inner),
  });

  const relative = (name: string): RelativeTerms => ({
    queryBiases: tf.tensor([
      [...weights.floats(`${name}.content_bias`, heads, headWidth)],
      [...weights.floats(`${name}.position_bias`, heads, headWidth)],
    ]),
    table: linear(`${name}.position`, inner, config.sinusoidWidth)(distances),
  });

  function layers(stack: string): Layer[] {
    const distanceBias = tensor(`${stack}.distance_bias`, 2 * config.maxDistance + 1, heads);
    return range(config.layers).map((layer) => {
      const [attention, dense] = [`${stack}.attention.${layer}`, `${stack}.feed_forward.${layer}`];
      return {
        attention: { ...projections(attention), distanceBias, relative: relative(attention) },
        feedForward: {
          norm: norm(dense),
          gate: linear(`${dense}.gate`, feedForward),
          up: linear(`${dense}.up`, feedForward),
          down: linear(`${dense}.down`, width, feedForward),
        },
      };
    });
  }

  const [scale = 1] = weights.floats('feeling_scale', 1);
  const parameters: Parameters = {
    words: ops.embedding(weights.matrix('words', vocabulary, width)),
    feelings: weights.floats('feelings', FEELINGS.length + 1, width).map((value) => scale * value),
    encoder: layers('encoder'),
    encoderNorm: norm('encoder'),
    decoder: layers('decoder').map((layer, index) => ({
      ...layer,
      cross: {
        ...projections(`decoder.cross.${index}`),
        ageBias: tensor(`decoder.cross.${index}.age_bias`, config.maxAge + 1, heads),
      },
    })),
    decoderNorm: norm('decoder'),
    logits: linear('logits', vocabulary),
  };
  distances.dispose();
  return parameters;
}
