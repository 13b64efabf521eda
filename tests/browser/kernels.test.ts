/** Each WGSL kernel against the CPU's, on the same seeded inputs. */
import * as tf from '@tensorflow/tfjs';
import { expect, test, vi } from 'vitest';
import { range } from '../../common/arrays';
import { openCpu } from '../../models/ops/cpu';
import { MAX_KEYS } from '../../models/ops/ops';
import { newActiveBatch, newGeneration } from '../../models/ops/sampling';
import { onlyVariant } from '../../models/ops/variants';
import { seededInputs } from '../../models/ops/seeded';
import { integers, readAll, slots } from '../../models/ops/tensors';
import { openWebGpu } from '../../models/ops/webgpu';
import { seededRandom } from '../../common/random';
import { expectClose } from '../engine/helpers';

const cases = {};

for (const [tokens, width] of [
  [1, 1],
  [3, 7],
  [5, 64],
  [10, 17],
  [2, 65],
  [67, 130],
  [1, 512],
]) {
  const size = `${tokens} × ${width}`;
  const ids = () => integers(range(tokens).map((i) => (7 * i) % 11));
  const scattered = () => slots(range(tokens).map((i) => [i, 3 * (tokens - i) - 1]));
  cases[`embed ${size}`] = (ops, { matrix }) => ops.embedding(matrix(11, width))(ids());
  cases[`embed with a feeling ${size}`] = (ops, { matrix, floats }) =>
    ops.embedding(matrix(11, width))(ids(), { addend: floats(1, width), epsilon: 1e-6 });
  cases[`embed with positions ${size}`] = (ops, { matrix, floats }) =>
    ops.embedding(matrix(11, width))(ids(), {
      addend: floats(tokens + 2, width),
      affine: { gain: floats(width), bias: floats(width) },
      epsilon: 1e-6,
    });
  cases[`layer norm ${size}`] = (ops, { floats }) =>
    ops.normalise(floats(tokens, width), {
      gain: floats(width),
      bias: floats(width),
      epsilon: 1e-6,
    });
  cases[`score ${size}`] = (ops, { floats }) =>
    ops.score(floats(tokens, width), integers(range(tokens).map((i) => (5 * i) % width)));
  cases[`write ${size}`] = (ops, { floats }) => {
    const cache = tf.variable(floats(3 * tokens, width));
    ops.write(cache, scattered(), floats(tokens, width));
    return cache;
  };
  for (const rows of [1, 63, 130]) {
    cases[`linear ${size} to ${rows}`] = (ops, { matrix, floats }) =>
      ops.linear(matrix(rows, width))(floats(tokens, width));
    for (const [activation, stacked] of [
      ['gelu', rows],
      ['gated', 2 * rows],
    ]) {
      cases[`linear ${size} to ${rows}, ${activation} and all else fused`] = (
        ops,
        { matrix, floats },
      ) => {
        const cache = tf.variable(floats(3 * tokens, Math.ceil(rows / 2)));
        // Outputs of about 1, as in a model, which a gate would otherwise square.
        const weights = matrix(stacked, width);
        weights.scales = weights.scales.map((scale) => (1.5 * scale) / Math.sqrt(width));
        const output = ops.linear(weights, Float32Array.from(range(stacked), Math.sin))(
          floats(tokens, width),
          {
            norm: { gain: floats(width), epsilon: 1e-6 },
            activation,
            plus: floats(tokens, rows),
            into: { cache, slots: scattered() },
          },
        );
        return [output, cache];
      };
    }
  }
}

for (const [tokens, keys, heads, headWidth, batchSize] of [
  [1, 1, 1, 1, 1],
  [3, 5, 2, 3, 1],
  [6, 65, 3, 7, 3],
  [8, 9, 6, 64, 8],
  [9, 40, 6, 64, 1],
  [20, 23, 3, 5, 1],
  [2, MAX_KEYS, 1, 70, 1],
]) {
  const inner = heads * headWidth;
  const size = `${tokens} over ${keys} in a batch of ${batchSize}, ${heads} × ${headWidth}`;
  const plain = (floats) => ({
    queries: floats(tokens, inner + 3),
    keysValues: floats(keys * batchSize, 2 * inner),
    heads,
    scale: 0.7,
  });
  const placed = (floats) => ({
    querySlots: slots(range(tokens).map((i) => [keys - 1 - (i % keys), i])),
    keySlots: slots(range(keys).map((i) => [i, (keys - 1 - i) * batchSize])),
    batchSize,
    first: -2,
    bias: floats(7, heads),
  });
  cases[`plain attention ${size}`] = (ops, { floats }) => ops.attend(plain(floats));
  cases[`biased attention ${size}`] = (ops, { floats }) =>
    ops.attend({ ...plain(floats), distances: placed(floats) });
  for (const causal of [false, true]) {
    cases[`relative attention ${size}, causal: ${causal}`] = (ops, { floats }) => {
      const relative = { queryBiases: floats(2, inner), table: floats(7, inner) };
      return ops.attend({ ...plain(floats), distances: { ...placed(floats), relative, causal } });
    };
  }
}

for (const [batchSize, vocabulary] of [
  [1, 9],
  [3, 63],
  [8, 65],
  [2, 10_001],
]) {
  cases[`sample ${batchSize} × ${vocabulary}`] = (ops, { floats }) => {
    const generation = newGeneration(range(12 * batchSize).map(seededRandom(5)), batchSize, {
      start: 5,
      end: 2,
      special: 3,
    });
    // Sequence 1 has ended.
    const live = range(batchSize).filter((sequence) => sequence !== 1);
    const active = newActiveBatch(
      generation,
      0,
      live.map((sequence) => [sequence, 0]),
    );
    const logits = floats(live.length, vocabulary);
    range(12).forEach(() =>
      ops.sample(logits, generation, active, {
        temperature: 0.05,
        minP: 0.3,
        noRepeat: 3,
        minTokens: 4,
      }),
    );
    return [generation.written, active.tokens, active.slots];
  };
}

/** Every case's outputs, by the variant that gave them. */
async function runAll(ops) {
  const byVariant = {};
  for (const variant of ops.variants.linear) {
    await ops.useVariants({ linear: onlyVariant(variant) });
    const outputs = (byVariant[variant] = {});
    for (const [name, run] of Object.entries(cases)) {
      const arrays = await readAll(ops, () => [run(ops, seededInputs(name.length))].flat());
      outputs[name] = arrays.flatMap((array) => [...array]);
    }
  }
  ops.close();
  return byVariant;
}

const onCpu = await runAll(await openCpu());
// A browser without relaxed SIMD, such as Safari, refuses the second of the two builds.
vi.spyOn(WebAssembly, 'validate').mockReturnValueOnce(true).mockReturnValueOnce(false);
const plainBuild = await runAll(await openCpu());
const kernels = await runAll(await openWebGpu({ allowSoftware: true }));

test('every variant has been run', () => {
  expect(Object.keys(onCpu)).toEqual(['simd', 'relaxed-simd']);
  expect(Object.keys(plainBuild)).toEqual(['simd']);
  expect(Object.keys(kernels).sort()).toEqual(['split-1', 'split-8']);
});

test.each(Object.keys(cases))('%s', (name) => {
  expect(onCpu['relaxed-simd'][name]).toEqual(onCpu.simd[name]);
  for (const outputs of [plainBuild.simd, ...Object.values(kernels)])
    expectClose(outputs[name], onCpu.simd[name], 2e-3);
});

test('a read fails loudly after a GPU error, where the GPU itself would give zeros', async () => {
  const ops = await openWebGpu({ allowSoftware: true });
  const both = tf.variable(seededInputs(1).floats(1, 4));
  ops.write(both, slots([[0, 0]]), both); // one buffer may not be both read and written
  await expect(ops.read(both)).rejects.toThrow('The GPU reported an error');
  ops.close();
});
