/** Every variant of the decoder's kernels, on both backends, against the CPU's plain SIMD. */
import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { range } from '../../common/arrays';
import { angleTable } from '../../models/ops/angles';
import { openCpu } from '../../models/ops/cpu';
import { uploadFourBit } from '../../models/ops/four-bit';
import { MAX_KEYS } from '../../models/ops/ops';
import { seededInputs } from '../../models/ops/seeded';
import { readAll, slots } from '../../models/ops/tensors';
import { onlyVariant } from '../../models/ops/variants';
import { openWebGpu } from '../../models/ops/webgpu';
import { expectClose } from '../engine/helpers';

const cases = {};

for (const [tokens, rows, columns, rank] of [
  [1, 16, 32, 1],
  [1, 272, 960, 16],
  [2, 48, 96, 4],
  [7, 32, 288, 40],
  [9, 80, 64, 64],
  [50, 16, 160, 32],
]) {
  const size = `${tokens} × ${columns} to ${rows}, rank ${rank}`;
  cases[`linear4 ${size}`] = (ops, { adapted, wholeSteps }) =>
    ops.linear4(wholeSteps(tokens, columns), uploadFourBit(ops, ...adapted(rows, columns, rank)));
  cases[`linear4 ${size}, all fused`] = (ops, { adapted, wholeSteps, signs, floats }) => {
    const matrix = uploadFourBit(ops, ...adapted(2 * rows, columns, rank));
    const fused = {
      norm: { gain: signs(columns), epsilon: 1 },
      gated: true,
      plus: floats(tokens, rows),
    };
    return ops.linear4(wholeSteps(tokens, columns), matrix, fused);
  };
}

// As in the real model's first token, which would overflow a 16-bit float.
cases['linear4 of a huge input'] = (ops, { adapted, signs }) => {
  const x = tf.tensor(
    Float32Array.from(range(64), (i) => (i < 32 ? 90_000 : 0.01)),
    [1, 64],
  );
  const norm = { gain: signs(64), epsilon: 1e-5 };
  return ops.linear4(x, uploadFourBit(ops, ...adapted(16, 64, 4)), { norm });
};

for (const [shared, batchSize, steps, heads, keyHeads, headWidth, sinusoidWidth] of [
  [0, 1, 1, 1, 1, 16, 8],
  [0, 1, 19, 6, 2, 16, 8],
  [16, 3, 2, 3, 3, 48, 24],
  [33, 8, 17, 3, 1, 64, 16],
  [MAX_KEYS - 2, 1, 2, 2, 1, 128, 16],
]) {
  const size = `${batchSize} × ${steps} after ${shared}, ${heads} on ${keyHeads} heads of ${headWidth}`;
  cases[`rotary attention, ${size}`] = (ops, { floats }) => {
    const [firstRow, room, states] = [16 * Math.ceil(shared / 16), 32, 2 * keyHeads * headWidth];
    const shape = { keyHeads, headWidth, sinusoidWidth, capacity: firstRow + batchSize * room };
    const angles = angleTable(shared + steps, { ...shape, rotaryBase: 1000 });
    const cache = { ...shape, angles, data: ops.allocateCache(shape) };
    if (shared > 0) {
      const inOrder = slots(range(shared).map((i) => [i, i]));
      const first = { slots: inOrder, batchSize: 1, shared: 0, firstRow: 0, room: shared };
      ops.append(cache, first, ops.toHalves(floats(shared, states + 8), states));
    }
    const own = slots(range(steps * batchSize).map((row) => [Math.floor(row / batchSize), row]));
    const placement = { slots: own, batchSize, shared, firstRow, room };
    const queries = floats(steps * batchSize, heads * headWidth + states);
    ops.append(cache, placement, queries);
    const relative = floats(heads * headWidth * (2 + sinusoidWidth));
    return ops.attendRotary({ queries, heads, relative, cache, placement });
  };
}

async function runAll(ops) {
  await ops.prepareDecoder();
  const byVariant = {};
  for (const variant of ops.variants.linear4) {
    await ops.useVariants({ linear4: onlyVariant(variant) });
    const outputs = (byVariant[variant] = {});
    for (const [name, run] of Object.entries(cases)) {
      [outputs[name]] = await readAll(ops, () => [run(ops, seededInputs(name.length))]);
    }
  }
  ops.close();
  return byVariant;
}

const onCpu = await runAll(await openCpu());
const onGpu = await runAll(await openWebGpu({ allowSoftware: true }));

test('every variant that this adapter offers has been run', async () => {
  const { features } = await navigator.gpu.requestAdapter();
  const optional = Object.entries({ f16: 'shader-f16', subgroups: 'subgroups' });
  const offered = optional.filter(([, needs]) => features.has(needs)).map(([name]) => name);
  expect(Object.keys(onCpu)).toEqual(['relaxed-16', 'relaxed-32', 'simd']);
  expect(Object.keys(onGpu).sort()).toEqual([...offered, 'split-1', 'split-8'].sort());
});

test.each(Object.keys(cases))('%s', (name) => {
  // Their sums are whole numbers, so the choice among them never changes a reply.
  for (const outputs of Object.values(onCpu)) expect(outputs[name]).toEqual(onCpu.simd[name]);
  for (const [variant, outputs] of Object.entries(onGpu)) {
    expectClose(outputs[name], onCpu.simd[name], variant === 'f16' ? 1e-2 : 3e-3);
  }
});
