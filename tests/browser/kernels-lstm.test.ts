/** The LSTM's WGSL kernel against the CPU's, and that against a worked example. */
import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { openCpu } from '../../models/ops/cpu';
import { seededInputs } from '../../models/ops/seeded';
import { readAll } from '../../models/ops/tensors';
import { openWebGpu } from '../../models/ops/webgpu';
import { expectClose } from '../engine/helpers';

const row = (...values) => tf.tensor([values]);
const cases = {
  // The gates come to 0, ln 3, ln 2 and -ln 3, so i = 1/2, f = 3/4, g = 3/5 and o = 1/4.
  worked: () => [row(1, Math.log(3), 0, 0), 0, row(-1, 0, Math.log(2), -Math.log(3)), row(2)],
  saturated: () => [row(500, -500, -500, 500), 0, row(0, 0, 0, 0), row(400)],
};
for (const [tokens, cells] of [
  [1, 1],
  [3, 63],
  [2, 65],
  [5, 300],
]) {
  cases[`${tokens} × ${cells}`] = ({ floats }) => [
    floats(tokens, 4 * cells),
    tokens - 1,
    floats(1, 4 * cells),
    floats(1, cells),
  ];
}

async function runAll(ops) {
  const outputs = {};
  for (const [name, inputs] of Object.entries(cases)) {
    const read = await readAll(ops, () => {
      const { hidden, cell } = ops.lstm(...inputs(seededInputs(1)));
      return [hidden, cell];
    });
    outputs[name] = read.flatMap((values) => [...values]);
  }
  ops.close();
  return outputs;
}

const onCpu = await runAll(await openCpu());
const kernels = await runAll(await openWebGpu({ allowSoftware: true }));

test.each(Object.keys(cases))('%s', (name) => {
  expectClose(kernels[name], onCpu[name], 1e-3);
});

test('the CPU has the gates in the order input, forget, candidate, output', () => {
  expectClose(onCpu.worked, [Math.tanh(1.8) / 4, 1.8], 1e-6);
  expectClose(onCpu.saturated, [Math.tanh(-1), -1], 1e-6);
});
