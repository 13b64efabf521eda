/** Counts what decoding asks of WebGPU, by wrapping its methods. Any adapter gives the same counts. */
import { byLabel, onlyFeeling } from '../../common/labels';
import type { Listener } from '../../models/listener/listener';
import { TURN } from '../../workers/diagnostics/speed/turn';

const KINDS = ['dispatches', 'passes', 'submits', 'buffers', 'bindGroups', 'readbacks'] as const;
export type GpuWork = Record<(typeof KINDS)[number], number>;

const TOKENS = 8;

function watchGpu(): GpuWork {
  const counts = byLabel(KINDS, () => 0);
  const watch = <Host>(kind: keyof GpuWork, host: Host, method: keyof Host): void => {
    host[method] = new Proxy(host[method] as Host[keyof Host] & (() => unknown), {
      apply: (...call) => (counts[kind]++, Reflect.apply(...call) as unknown),
    });
  };
  watch('dispatches', GPUComputePassEncoder.prototype, 'dispatchWorkgroups');
  watch('dispatches', GPUComputePassEncoder.prototype, 'dispatchWorkgroupsIndirect');
  watch('passes', GPUCommandEncoder.prototype, 'beginComputePass');
  watch('submits', GPUQueue.prototype, 'submit');
  watch('buffers', GPUDevice.prototype, 'createBuffer');
  watch('bindGroups', GPUDevice.prototype, 'createBindGroup');
  watch('readbacks', GPUBuffer.prototype, 'mapAsync');
  return counts;
}

/** The work for a token is an eighth of what a reply of 16 takes over one of 8. */
export async function countGpuWork(listener: Listener): Promise<GpuWork> {
  const segment = {
    tokens: listener.frame([], false),
    feelings: onlyFeeling('neutral'),
    message: 0,
  };
  const memory = [await listener.encode(segment, [])];
  const counts = watchGpu();
  const workFor = async (tokens: number): Promise<GpuWork> => {
    const before = { ...counts };
    const writing = { ...TURN, minTokens: tokens, maxTokens: tokens, seed: 0 };
    const steps = listener.write(memory, writing);
    while (!(await steps.next()).done);
    return byLabel(KINDS, (kind) => counts[kind] - before[kind]);
  };
  await workFor(1); // whatever is made only once
  const [shorter, longer] = [await workFor(TOKENS), await workFor(2 * TOKENS)];
  return byLabel(KINDS, (kind) => (longer[kind] - shorter[kind]) / TOKENS);
}
