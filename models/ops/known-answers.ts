/**
 * Catches a driver that compiles our kernels but computes them wrongly, before it is trusted. Every
 * branch that a model takes in a kernel is run, in each of the kernel's shapes.
 */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../../common/arrays';
import { BackendError } from '../../common/errors';
import { angleTable } from './angles';
import { uploadFourBit } from './four-bit';
import type { Distances, Ops } from './ops';
import { newActiveBatch, newGeneration } from './sampling';
import { seededInputs, type SeededInputs } from './seeded';
import { integers, readAll, slots } from './tensors';

type Run = (ops: Ops, inputs: SeededInputs) => tf.Tensor;
type Check = [name: string, run: Run, answer: number];

const TOLERANCE = 0.03;
const [WIDTH, KEYS, DISTANCES, EPSILON] = [70, 67, 9, 1e-6];

const embed =
  (blend?: 'feeling' | 'positions'): Run =>
  (ops, { floats, matrix }) => {
    const blends = {
      feeling: { addend: floats(1, WIDTH), epsilon: EPSILON },
      positions: {
        addend: floats(4, WIDTH),
        affine: { gain: floats(WIDTH), bias: floats(WIDTH) },
        epsilon: EPSILON,
      },
    };
    return ops.embedding(matrix(5, WIDTH))(integers([4, 0, 2]), blend && blends[blend]);
  };

/** As the reader uses it: with a bias, and then GELU or a residual. */
const biased =
  (tokens: number): Run =>
  (ops, { floats, matrix }) => {
    const linear = ops.linear(matrix(WIDTH, WIDTH, 0.3), Float32Array.from(range(WIDTH), Math.sin));
    const x = floats(tokens, WIDTH);
    return linear(linear(x, { activation: 'gelu' }), { plus: x });
  };

/** As the encoder-decoder uses it. The cache that it writes to is what is checked. */
const gated =
  (tokens: number): Run =>
  (ops, { floats, matrix }) => {
    const cache = tf.variable(floats(tokens + 1, 8));
    ops.linear(matrix(24, WIDTH, 0.3))(floats(tokens, WIDTH), {
      norm: { gain: floats(WIDTH), epsilon: EPSILON },
      activation: 'gated',
      into: { cache, slots: slots(range(tokens).map((i) => [i, tokens - i])) },
    });
    return cache;
  };

const attend =
  (terms?: 'bias' | 'relative'): Run =>
  (ops, { floats }) => {
    const batchSize = terms === 'relative' ? 2 : 1;
    const distances: Distances = {
      querySlots: slots([2, 33, KEYS - 1].map((i) => [i, i])),
      keySlots: slots(range(KEYS).map((i) => [i, i * batchSize])),
      batchSize,
      first: -4,
      bias: floats(DISTANCES, 2),
      ...(terms === 'relative' && {
        relative: { queryBiases: floats(2, WIDTH), table: floats(DISTANCES, WIDTH) },
        causal: true,
      }),
    };
    const [queries, keysValues] = [floats(3, WIDTH), floats(KEYS * batchSize, 2 * WIDTH)];
    return ops.attend({ queries, keysValues, heads: 2, scale: 1, ...(terms && { distances }) });
  };

const linear4 =
  (tokens: number, isGated: boolean): Run =>
  (ops, { adapted, floats, signs, wholeSteps }) => {
    const matrix = uploadFourBit(ops, ...adapted(isGated ? 96 : 48, 320, 16));
    const fused = isGated
      ? { norm: { gain: signs(320), epsilon: 0.5 }, gated: true }
      : { plus: floats(tokens, 48) };
    const output = ops.linear4(wholeSteps(tokens, 320), matrix, fused);
    tf.dispose([matrix.base, matrix.adapter]);
    return output;
  };

/** Two sequences at their second step, over shared keys that have been through 16 bits. */
const attendRotary: Run = (ops, { floats }) => {
  const shape = { keyHeads: 2, headWidth: 64, sinusoidWidth: 16, capacity: 112 };
  const angles = angleTable(KEYS + 2, { ...shape, rotaryBase: 100 });
  const cache = { ...shape, angles, data: ops.allocateCache(shape) };
  const inOrder = slots(range(KEYS).map((i) => [i, i]));
  const first = { slots: inOrder, batchSize: 1, shared: 0, firstRow: 0, room: KEYS };
  ops.append(cache, first, ops.toHalves(floats(KEYS, 260), 256));

  const steps = slots(range(4).map((row) => [row >> 1, row]));
  const placement = { slots: steps, batchSize: 2, shared: KEYS, firstRow: 80, room: 16 };
  const queries = floats(4, 512);
  ops.append(cache, placement, queries);
  return ops.attendRotary({ queries, heads: 4, relative: floats(256 * 18), cache, placement });
};

const normalise: Run = (ops, { floats }) =>
  ops.normalise(floats(3, WIDTH), { gain: floats(WIDTH), bias: floats(WIDTH), epsilon: EPSILON });

const write: Run = (ops, { floats }) => {
  const cache = tf.variable(floats(3, WIDTH));
  ops.write(cache, slots([[0, 1]]), floats(1, WIDTH));
  return cache;
};

const sample: Run = (ops, { floats }) => {
  const tokens = { start: 9, end: 1, special: 3 };
  const generation = newGeneration([0.2, 0.5, 0.8, 0.4, 0.9, 0.1], 2, tokens);
  const active = newActiveBatch(generation, 0, [
    [0, tokens.start],
    [1, tokens.start],
  ]);
  const sampling = { temperature: 0.1, minP: 0.3, noRepeat: 2, minTokens: 1 };
  for (let step = 0; step < 3; step++) ops.sample(floats(2, 150), generation, active, sampling);
  tf.dispose([active.tokens, active.slots]);
  return generation.written;
};

const score: Run = (ops, { floats }) => ops.score(floats(2, 150), integers([149, 7]));

const lstm: Run = (ops, { floats }) =>
  ops.lstm(floats(2, 4 * WIDTH), 1, floats(1, 4 * WIDTH), floats(1, WIDTH)).hidden;

/** Each with its output's fingerprint. A test holds the CPU's kernels to them. */
const CHECKS: Check[] = [
  ['embed', embed(), -6.146],
  ['embed with a feeling', embed('feeling'), 1.812],
  ['affine embed', embed('positions'), -16.546],
  ['normalise', normalise, -5.23],
  ['one-token linear with a bias', biased(1), -14.749],
  ['few-token linear with a bias', biased(3), -54.752],
  ['many-token linear with a bias', biased(11), -76.977],
  ['one-token gated linear', gated(1), 0.159],
  ['few-token gated linear', gated(3), -0.096],
  ['many-token gated linear', gated(11), -8.652],
  ['plain attention', attend(), -2.065],
  ['biased attention', attend('bias'), -1.765],
  ['relative attention', attend('relative'), -5.762],
  ['write', write, -1.119],
  ['sample', sample, 45.329],
  ['score', score, -8.19],
  ['lstm', lstm, 0.216],
];

const DECODER_CHECKS: Check[] = [
  ['one-token 4-bit linear', linear4(1, false), 0.387],
  ['few-token 4-bit linear', linear4(3, false), -6.889],
  ['many-token 4-bit linear', linear4(9, false), 8.951],
  ['one-token gated 4-bit linear', linear4(1, true), 4.633],
  ['few-token gated 4-bit linear', linear4(3, true), 4.417],
  ['many-token gated 4-bit linear', linear4(9, true), 3.953],
  ['rotary attention', attendRotary, -1.346],
];

/** A sum in which every value, and its index, counts. */
function fingerprint(values: Float32Array): number {
  return values.reduce((total, value, i) => total + value * Math.cos(i), 0);
}

/** The decoder's kernels are checked once they have been prepared. */
export async function checkKnownAnswers(ops: Ops): Promise<void> {
  const checks = ops.isDecoderPrepared() ? [...CHECKS, ...DECODER_CHECKS] : CHECKS;
  const outputs = await readAll(ops, () => checks.map(([, run]) => run(ops, seededInputs(1))));
  const wrong = checks.flatMap(([name, , answer], index) => {
    const found = fingerprint(at(outputs, index));
    if (Math.abs(found - answer) <= TOLERANCE) return [];
    return `The ${name} kernel gave ${found.toFixed(3)} where ${answer} is the known answer.`;
  });
  if (wrong.length > 0) throw new BackendError(wrong.join(' '));
}
