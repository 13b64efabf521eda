/**
 * The listener, for the peers: an encoder over a rolling memory, and one step of the decoder.
 *
 * A graph's caches go in as `past.NAME` and come out as `NAME`. The memory's keys are [H, D, S] and
 * its values [H, S, D], so that no step transposes them, and all L lanes share them.
 */
import { at, range } from '../../common/arrays';
import { FEELINGS } from '../../common/labels';
import type { Weights } from '../../models/weights/load';
import type { ListenerConfig } from '../../models/weights/manifest';
import type { Algebra, Graph, Named } from './algebra';
import { Parts } from './listener-parts';
import { placeOf } from './parameters';

/** The longest reply that the decoder's tables have room for. */
export const MOST_STEPS = 48;

/**
 * Encodes a segment, and gives the memory that follows: the old with the new, less `forgotten`
 * tokens. `places` [T, S] indexes each query's row of scores by distance, with the rows end to end.
 */
export function encoderGraph<T>(a: Algebra<T>, config: ListenerConfig, weights: Weights): Graph<T> {
  const { width, heads, headWidth, layers, maxDistance, maxAge, epsilon } = config;
  const parts = new Parts(a, config, weights, range(2 * maxDistance + 1));
  const voices = FEELINGS.length + 1;
  const scale = at(weights.floats('feeling_scale', 1), 0);
  const scaled = weights.floats('feelings', voices, width).map((value) => scale * value);
  const feelings = a.constant(scaled, [voices, width]);
  const words = parts.words();
  const standardise = a.norm(epsilon, new Float32Array(width).fill(1), new Float32Array(width));
  const tiny = a.constant(Float32Array.of(epsilon), []);
  const distanceBias = parts.distanceBias('encoder');
  const stack = range(layers).map((layer) => ({
    attention: parts.selfAttention(`encoder.attention.${layer}`),
    feedForward: parts.feedForward(`encoder.feed_forward.${layer}`),
  }));
  const lastNorm = parts.norm('encoder');
  const crossNames = range(layers).map((layer) => `decoder.cross.${layer}.key_value`);
  const cross = parts.linear(Object.fromEntries(crossNames.map((name) => [name, 2 * parts.inner])));
  const ageBiases = range(layers).map((layer) =>
    parts.biases(`decoder.cross.${layer}.age_bias`, maxAge + 1),
  );

  return (input) => {
    const [places, forgotten] = [
      input('places', ['T', 'S'], 'int32'),
      input('forgotten', [1], 'int32'),
    ];
    const memory: Named<T> = {};
    const remember = (layer: number, newKeys: T, newValues: T): [keys: T, values: T] => {
      const pastKeys = input(`past.keys.${layer}`, [heads, headWidth, 'past']);
      const pastValues = input(`past.values.${layer}`, [heads, 'past', headWidth]);
      const keys = a.concat(pastKeys, a.transpose(newKeys, [0, 2, 1]), 2);
      const values = a.concat(pastValues, newValues, 1);
      memory[`keys.${layer}`] = a.drop(keys, forgotten, 2);
      memory[`values.${layer}`] = a.drop(values, forgotten, 1);
      return [keys, values];
    };

    const word = words(input('ids', ['T'], 'int32'));
    const mean = a.mean(word, 1);
    const centred = a.subtract(word, mean);
    const deviation = a.sqrt(a.add(a.mean(a.multiply(centred, centred), 1), tiny));
    const felt = standardise(a.add(word, a.matMul(input('feelings', [1, voices]), feelings)));
    let x = a.add(a.multiply(felt, deviation), mean);

    stack.forEach(({ attention, feedForward }, layer) => {
      const [queries, ...fresh] = attention.project(x);
      const [keys, values] = remember(layer, ...fresh);
      const byDistance = a.matMulTransposed(
        a.add(queries, attention.positionBias),
        attention.table,
        3,
      );
      const position = a.gather(a.reshape(a.add(byDistance, distanceBias), [0, -1]), places, 1);
      const content = a.matMul(a.add(queries, attention.contentBias), keys);
      const mixed = a.matMul(a.softmax(a.add(content, position)), values);
      x = feedForward(a.add(attention.output(mixed), x));
    });
    const projected = a.split(cross(lastNorm(x)), 2 * layers).map((part) => parts.toHeads(part));
    const ages = input('ages', ['remembered'], 'int32');
    for (const layer of range(layers)) {
      memory[`bias.${layers + layer}`] = a.gather(at(ageBiases, layer), ages, 2);
      remember(layers + layer, at(projected, 2 * layer), at(projected, 2 * layer + 1));
    }
    return memory;
  };
}

/** Takes one token in each lane, and gives the next one's probabilities. Its caches are [H, L, steps, D]. */
export function decoderGraph<T>(a: Algebra<T>, config: ListenerConfig, weights: Weights): Graph<T> {
  const { vocabulary, heads, headWidth, layers } = config;
  const places = range(MOST_STEPS).map((key) => placeOf(MOST_STEPS - 1 - key, config));
  const parts = new Parts(a, config, weights, places);
  const words = parts.words();
  const distanceBias = parts.distanceBias('decoder');
  const stack = range(layers).map((layer) => {
    const name = `decoder.cross.${layer}`;
    return {
      attention: parts.selfAttention(`decoder.attention.${layer}`),
      cross: {
        norm: parts.norm(name),
        query: parts.linear({ [`${name}.query`]: parts.inner }),
        output: parts.output(name),
      },
      feedForward: parts.feedForward(`decoder.feed_forward.${layer}`),
    };
  });
  const [lastNorm, logits] = [parts.norm('decoder'), parts.linear({ logits: vocabulary })];
  const eachLane = (x: T): T => a.reshape(x, [0, 0, 1, -1]);
  const allLanes = (x: T): T => a.reshape(x, [0, 0, -1]);

  return (input) => {
    // The tables end at distance 0, so the rows for the keys so far are their last.
    const stepsLeft = input('stepsLeft', [1], 'int32');
    const bias = a.drop(distanceBias, stepsLeft, 2);
    const outputs: Named<T> = {};
    const cached = (name: string, fresh: T): T => {
      const past = input(`past.${name}`, [heads, 'L', 'past', headWidth]);
      return (outputs[name] = a.concat(past, eachLane(fresh), 2));
    };

    let x = words(input('ids', ['L'], 'int32'));
    stack.forEach(({ attention, cross, feedForward }, layer) => {
      const [queries, newKeys, newValues] = attention.project(x);
      const [keys, values] = [
        cached(`keys.${layer}`, newKeys),
        cached(`values.${layer}`, newValues),
      ];
      const rows = a.drop(attention.table, stepsLeft, 1);
      const position = a.matMulTransposed(a.add(queries, attention.positionBias), rows, 3);
      const content = a.matMulTransposed(eachLane(a.add(queries, attention.contentBias)), keys, 4);
      const shares = a.softmax(a.add(a.add(allLanes(content), position), bias));
      x = a.add(attention.output(allLanes(a.matMul(eachLane(shares), values))), x);

      const memoryKeys = input(`memory.keys.${layers + layer}`, [heads, headWidth, 'S']);
      const memoryValues = input(`memory.values.${layers + layer}`, [heads, 'S', headWidth]);
      const scores = a.matMul(parts.toHeads(cross.query(cross.norm(x))), memoryKeys);
      const recalled = a.softmax(
        a.add(scores, input(`memory.bias.${layers + layer}`, [heads, 1, 'S'])),
      );
      x = feedForward(a.add(cross.output(a.matMul(recalled, memoryValues)), x));
    });
    return { ...outputs, probabilities: a.softmax(logits(lastNorm(x))) };
  };
}
