/** A helper thread in a browser. It takes its share of the CPU's kernels until it is ended. */
import type { HelperSetup } from '../../models/ops/cpu/threads';

self.onmessage = ({ data: { module, memory, pool, index } }: MessageEvent<HelperSetup>) => {
  const { serve } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  (serve as (pool: number, index: number) => void)(pool, index);
};
