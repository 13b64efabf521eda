import { expect, test } from 'vitest';
import { countGpuWork } from '../../bench/workers/gpu-work';
import { inSubmits, MOST_COST_A_SUBMIT } from '../../models/ops/webgpu/queue';
import { openModels } from '../engine/helpers';

const [tiny, tinyDecoder] = await openModels('tiny', 'tiny-decoder');

test("the encoder-decoder's token makes nothing, and shares a pass and a readback", async () => {
  const work = await countGpuWork(await tiny.listener());
  expect(work.dispatches).toBeGreaterThan(0);
  expect(work.dispatches).toBeLessThanOrEqual(8 * tiny.manifest.listener.config.layers + 3);
  expect(work).toMatchObject({ buffers: 0, bindGroups: 0, passes: 1 / 8, readbacks: 1 / 8 });
});

test("the decoder's takes 6 a layer, and 3 to embed, project and sample", async () => {
  const work = await countGpuWork(await tinyDecoder.listener());
  const dispatches = 6 * tinyDecoder.manifest.listener.config.layers + 3;
  expect(work).toMatchObject({
    dispatches,
    buffers: 0,
    bindGroups: 0,
    passes: 1 / 8,
    readbacks: 1 / 8,
  });
});

test("long work is cut into submits that a phone's watchdog allows, in order", () => {
  const dispatches = [0.5, 0, 0.5, 0.1, 0.8, 0.3].map((share) => ({
    cost: share * MOST_COST_A_SUBMIT,
  }));
  const submits = inSubmits(dispatches);
  expect(submits.map(({ length }) => length)).toEqual([3, 2, 1]);
  expect(submits.flat()).toEqual(dispatches);
});
