/** Each WGSL kernel against its portable twin, on the same seeded inputs. */
import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { range } from '../../models/arrays';
import { openCpu } from '../../models/ops/cpu';
import { MAX_KEYS } from '../../models/ops/ops';
import { seededInputs } from '../../models/ops/seeded';
import { integers, newDraft, readAll } from '../../models/ops/tensors';
import { openWebGpu } from '../../models/ops/webgpu';
import { seededRandom } from '../../models/random';
import { expectClose } from '../engine/helpers';

const cases = {};

for (const [tokens, width] of [
  [1, 1],
  [3, 7],
  [5, 64],
  [2, 65],
  [67, 130],
  [1, 512],
]) {
  const size = `${tokens} × ${width}`;
  const ids = () => integers(range(tokens).map((i) => (7 * i) % 11));
  cases[`embed ${size}`] = (ops, { matrix }) => ops.embedding(matrix(11, width))(ids());
  cases[`embed with a feeling ${size}`] = (ops, { matrix, floats }) =>
    ops.embedding(matrix(11, width))(ids(), { addend: floats(1, width), epsilon: 1e-6 });
  cases[`embed with positions ${size}`] = (ops, { matrix, floats }) =>
    ops.embedding(matrix(11, width))(ids(), {
      addend: floats(tokens + 2, width),
      affine: { gain: floats(width), bias: floats(width) },
      epsilon: 1e-6,
    });
  cases[`RMS norm ${size}`] = (ops, { floats }) =>
    ops.normalise(floats(tokens, width), { gain: floats(width), epsilon: 1e-6 });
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
    ops.write(cache, integers(range(tokens).map((i) => i % 3)), floats(tokens, width), tokens);
    return cache;
  };
  for (const rows of [1, 63, 130]) {
    cases[`linear ${size} to ${rows}`] = (ops, { matrix, floats }) =>
      ops.linear(matrix(rows, width))(floats(tokens, width));
    cases[`linear ${size} to ${rows} with every epilogue`] = (ops, { matrix, floats }) =>
      ops.linear(matrix(rows, width), Float32Array.from(range(rows), Math.sin))(
        floats(tokens, width),
        {
          gelu: true,
          times: floats(tokens, rows),
          plus: floats(tokens, rows),
        },
      );
  }
}

for (const [tokens, keys, heads, headWidth, lanes] of [
  [1, 1, 1, 1, 1],
  [3, 5, 2, 3, 1],
  [6, 65, 3, 7, 3],
  [8, 9, 6, 64, 8],
  [2, MAX_KEYS, 1, 70, 1],
]) {
  const inner = heads * headWidth;
  const size = `${tokens} over ${keys} in ${lanes} lanes, ${heads} × ${headWidth}`;
  const plain = (floats) => ({
    queries: floats(tokens, inner),
    keysValues: floats(keys * lanes, 2 * inner),
    heads,
    scale: 0.7,
  });
  const placed = (floats) => ({
    queryPositions: integers(range(tokens).map((i) => keys - 1 - (i % keys))),
    keyPositions: integers(range(keys)),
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

for (const [lanes, vocabulary] of [
  [1, 9],
  [3, 63],
  [8, 65],
  [2, 10_001],
]) {
  cases[`sample ${lanes} × ${vocabulary}`] = (ops, { floats }) => {
    const draft = newDraft(range(12 * lanes).map(seededRandom(5)), lanes);
    const logits = floats(lanes, vocabulary);
    range(12).forEach(() =>
      ops.sample(logits, draft, { temperature: 0.05, minP: 0.3, noRepeat: 3, minTokens: 4 }),
    );
    return draft.tokens;
  };
}

async function runAll(ops) {
  const outputs = {};
  for (const [name, run] of Object.entries(cases)) {
    [outputs[name]] = await readAll(ops, () => [run(ops, seededInputs(name.length))]);
  }
  ops.close();
  return outputs;
}

const twins = await runAll(await openCpu());
const kernels = await runAll(await openWebGpu({ allowSoftware: true }));

test.each(Object.keys(cases))('%s', (name) => {
  expectClose(kernels[name], twins[name], 2e-3);
});

test('a read fails loudly after a GPU error, where the GPU itself would give zeros', async () => {
  const ops = await openWebGpu({ allowSoftware: true });
  const both = tf.variable(seededInputs(1).floats(1, 4));
  ops.write(both, integers([0]), both, 1); // one buffer may not be both read and written
  await expect(ops.read(both)).rejects.toThrow('The GPU reported an error');
  ops.close();
});
