/** Each branch that a model takes is broken in turn, and the check must name it. */
import * as tf from '@tensorflow/tfjs';
import { afterAll, expect, test } from 'vitest';
import { BackendError } from '../../common/errors';
import { checkKnownAnswers } from '../../models/ops/known-answers';
import { seededInputs } from '../../models/ops/seeded';
import { readAll } from '../../models/ops/tensors';
import { everyVariant } from '../../models/ops/variants';
import { uploadFourBit } from '../../models/ops/four-bit';
import { openOps } from './helpers';

const ops = await openOps();
await ops.prepareDecoder();
afterAll(() => ops.close());

test.each(everyVariant(ops.variants))('$linear.one and $linear4.one pass', async (choices) => {
  await ops.useVariants(choices);
  await expect(checkKnownAnswers(ops)).resolves.toBeUndefined();
});

/** The op, with its arguments changed. */
const changing = (op, change) => ({ [op]: (...given) => ops[op](...change(...given)) });
const embedding = (change) => ({
  embedding: (table) => (ids, blend) => ops.embedding(table)(ids, change(blend)),
});
const zeros = (like) => tf.tensor(new Float32Array(like.size), like.shape);

test.each([
  ['plain attention', changing('attend', (a) => [a.distances ? a : { ...a, scale: 0.5 }])],
  [
    'biased attention',
    changing('attend', (a) => [{ ...a, distances: a.distances?.relative && a.distances }]),
  ],
  [
    'relative attention',
    changing('attend', (a) => [
      { ...a, distances: a.distances && { ...a.distances, causal: false } },
    ]),
  ],
  ['affine embed', embedding((blend) => blend && { ...blend, affine: undefined })],
  ['embed with a feeling', embedding((blend) => blend?.affine && blend)],
  ['one-token linear with a bias', changing('linear', (matrix) => [matrix])],
  ['many-token linear with a bias', changing('linear', (matrix) => [matrix])],
  ['normalise', changing('normalise', (x, norm) => [x, { ...norm, bias: zeros(norm.bias) }])],
  [
    'few-token 4-bit linear',
    changing('linear4', (x, m, fused) => [x, m, { ...fused, plus: undefined }]),
  ],
  [
    'one-token gated 4-bit linear',
    changing('linear4', (x, m, fused) => [x, m, { ...fused, norm: undefined }]),
  ],
  [
    'many-token 4-bit linear',
    changing('linear4', (x, m, fused) => [x, { ...m, adapter: zeros(m.adapter) }, fused]),
  ],
  ['rotary attention', changing('attendRotary', (a) => [{ ...a, relative: zeros(a.relative) }])],
  [
    'rotary attention',
    changing('attendRotary', (a) => [{ ...a, placement: { ...a.placement, batchSize: 1 } }]),
  ],
  ['rotary attention', changing('toHalves', (rows, width) => [zeros(rows), width])],
])('a wrong %s is caught: %#', async (name, fault) => {
  await expect(checkKnownAnswers({ ...ops, ...fault })).rejects.toThrow(`The ${name} kernel`);
});

test('NaN in an input is not rounded away', async () => {
  const { matrix, adapted } = seededInputs(1);
  const x = () => tf.tensor(new Float32Array(64).fill(1).with(9, NaN), [1, 64]);
  const [linear, fourBit] = [ops.linear(matrix(16, 64)), uploadFourBit(ops, ...adapted(16, 64, 4))];
  await expect(readAll(ops, () => [linear(x())])).rejects.toThrow(BackendError);
  await expect(readAll(ops, () => [ops.linear4(x(), fourBit)])).rejects.toThrow(BackendError);
});
