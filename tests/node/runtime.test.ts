import { expect, test } from 'vitest';
import { WeightsError } from '../../common/errors';
import { openCpu } from '../../models/ops/cpu';
import { Runtime } from '../../workers/weights/runtime';
import { weightSource } from '../engine/helpers';

const source = await weightSource('tiny');
const read = async (models) => (await models.reader()).read('my dog died');

async function outcome(openGpu, weights = source) {
  const runtime = new Runtime(weights, { openGpu, openCpu });
  try {
    return {
      reading: await runtime.run(read),
      backend: runtime.backend,
      reason: runtime.fallbackReason,
    };
  } finally {
    await runtime.close();
  }
}

/** The CPU's ops, standing in for a GPU with one fault. */
const gpuWith = (fault) => async () => ({ ...(await openCpu()), backend: 'webgpu', ...fault });
const fails = (message) => () => {
  throw new Error(message);
};

test.each([
  ['wrong known answer', fails('wrong known answer')],
  ['out of memory', gpuWith({ linear: fails('out of memory') })],
  ['device lost', gpuWith({ read: fails('device lost') })],
])('after "%s" the task is finished on WebAssembly', async (reason, openGpu) => {
  const { reading } = await outcome(undefined);
  expect(await outcome(openGpu)).toEqual({ reading, backend: 'wasm', reason });
});

test('a sound GPU is kept', async () => {
  expect(await outcome(gpuWith({}))).toMatchObject({ backend: 'webgpu', reason: undefined });
});

test('bad weights are no reason to leave the GPU', async () => {
  let reads = 0;
  const damaged = {
    ...source,
    read: async () => (reads++, Promise.reject(new WeightsError('damaged'))),
  };
  await expect(outcome(gpuWith({}), damaged)).rejects.toThrow('damaged');
  expect(reads).toBe(1);
});
