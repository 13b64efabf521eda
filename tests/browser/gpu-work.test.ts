import { expect, test } from 'vitest';
import { countGpuWork } from '../../bench/workers/gpu-work';
import { openModels } from '../engine/helpers';

const [shipped] = await openModels('shipped');

test('a token takes at most 70 dispatches, makes nothing, and shares a pass and a readback', async () => {
  const work = await countGpuWork(await shipped.listener());
  expect(work.dispatches).toBeGreaterThan(0);
  expect(work.dispatches).toBeLessThanOrEqual(70);
  expect(work).toMatchObject({ buffers: 0, bindGroups: 0, passes: 1 / 8, readbacks: 1 / 8 });
});
