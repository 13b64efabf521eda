import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { BackendError, WeightsError } from '../../common/errors';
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
  throw new BackendError(message);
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

test('nor is a fault of the task itself, which would only happen again', async () => {
  const runtime = new Runtime(source, { openGpu: gpuWith({}), openCpu });
  await expect(runtime.run(() => Promise.reject(new TypeError('a bug')))).rejects.toThrow('a bug');
  expect([runtime.backend, runtime.fallbackReason]).toEqual(['webgpu', undefined]);
  await runtime.close();
});

describe.each([NaN, Infinity])('a reading with %d', (value) => {
  const spoiling = (backend) => async () => {
    const ops = await openCpu();
    return { ...ops, backend, read: async (tensor) => (await ops.read(tensor)).with(0, value) };
  };

  test('is done again on WebAssembly', async () => {
    const { reading } = await outcome(undefined);
    const reason = expect.stringContaining('not a number');
    expect(await outcome(spoiling('webgpu'))).toEqual({ reading, backend: 'wasm', reason });
  });

  test('is an error where there is no other backend, and the next task starts afresh', async () => {
    const opens = [spoiling('wasm'), openCpu];
    const runtime = new Runtime(source, { openCpu: () => opens.shift()() });
    await expect(runtime.run(read)).rejects.toThrow(BackendError);
    expect((await runtime.run(read)).feelings.sad).toBeGreaterThan(0);
    await runtime.close();
  });
});

describe('while the decoder loads', async () => {
  const decoder = await weightSource('tiny-decoder');
  const lastShard = decoder.manifest.listener.shards.at(-1);
  /** A source whose last shard waits for `onLast`. */
  const withLast = (onLast) => ({
    ...decoder,
    read: async (file) => (file === lastShard && (await onLast()), decoder.read(file)),
  });

  test('the reader answers, and a GPU that is lost meanwhile costs nothing', async () => {
    let isLost = false;
    const openGpu = async () => {
      const ops = await openCpu();
      const readOrFail = (tensor) => (isLost ? fails('device lost')() : ops.read(tensor));
      return { ...ops, backend: 'webgpu', read: readOrFail };
    };
    const backends = [];
    const source = withLast(async () => {
      isLost = true;
      await runtime.run(read);
      backends.push(runtime.backend);
    });
    const runtime = new Runtime(source, { openGpu, openCpu });
    await runtime.warmUp();
    expect(backends).toEqual(['wasm', 'wasm']);
    await runtime.close();
  });

  test('a shard that fails leaves nothing on the backend, and another try works', async () => {
    const failures = [new WeightsError('offline')];
    const source = withLast(() => failures.length > 0 && Promise.reject(failures.pop()));
    const runtime = new Runtime(source, { openCpu });
    await runtime.warmReaders();
    const before = tf.memory().numTensors;
    await expect(runtime.warmUp()).rejects.toThrow('offline');
    expect(tf.memory().numTensors).toBe(before);
    await runtime.warmUp();
    await runtime.close();
  });
});
