/** A GPU that computes wrongly or hangs, made by changing the shaders or the API under the ops. */
import { afterEach, expect, test, vi } from 'vitest';
import { openCpu } from '../../models/ops/cpu';
import { openWebGpu } from '../../models/ops/webgpu';
import { Runtime } from '../../workers/weights/runtime';
import { weightSource } from '../engine/helpers';

afterEach(() => vi.restoreAllMocks());

const source = await weightSource('tiny');
const read = async (models) => (await models.reader()).read('i want to die');

async function outcome(openGpu, between = () => {}) {
  const runtime = new Runtime(source, { openGpu, openCpu });
  await runtime.run(read);
  between();
  const found = [await runtime.run(read), runtime.backend, runtime.fallbackReason];
  await runtime.close();
  return found;
}
const [expected] = await outcome(undefined);

function miscompile(...changes) {
  const { createShaderModule } = GPUDevice.prototype;
  vi.spyOn(GPUDevice.prototype, 'createShaderModule').mockImplementation(function ({ code }) {
    const changed = changes.reduce((text, change) => text.replace(...change), code);
    return createShaderModule.call(this, { code: changed });
  });
}

test.each([
  ['plain attention', 'return key * 2u * inner;', 'return 0u;'],
  ['affine embed', 'normed * gain[i] + bias[i]', 'normed * gain[i] - bias[i]'],
  ['linear with a bias', 'by_row[row].x + by_row[row].y', 'by_row[row].x'],
])('a driver that gets %s wrong is never used', async (kernel, right, wrong) => {
  miscompile([right, wrong]);
  const found = await outcome(() => openWebGpu({ allowSoftware: true }));
  expect(found).toEqual([expected, 'wasm', expect.stringContaining(`${kernel} kernel gave`)]);
});

test("one that gets the decoder's kernels wrong is given up when the decoder loads", async () => {
  miscompile(['words >> vec4u(4u)', 'words'], ['- second * angles', '+ second * angles']);
  const openGpu = () => openWebGpu({ allowSoftware: true });
  const runtime = new Runtime(await weightSource('tiny-decoder'), { openGpu, openCpu });
  await runtime.warmUp();
  expect(runtime.backend).toBe('wasm');
  expect(runtime.fallbackReason).toMatch(/4-bit linear kernel gave.*rotary attention kernel gave/);
  await runtime.close();
});

test('a readback that never ends is given up, and the message is read on WebAssembly', async () => {
  const hang = () => {
    vi.spyOn(GPUBuffer.prototype, 'mapAsync').mockReturnValue(new Promise(() => {}));
    const { setTimeout } = globalThis;
    vi.spyOn(globalThis, 'setTimeout').mockImplementation((run, ms, ...rest) =>
      setTimeout(run, ms / 10_000, ...rest),
    );
  };
  const found = await outcome(() => openWebGpu({ allowSoftware: true }), hang);
  expect(found).toEqual([expected, 'wasm', 'The GPU stopped answering.']);
});
