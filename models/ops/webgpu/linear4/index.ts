/** The host side of `linear4.wgsl`. A variant is a way to multiply a group, and a way to add up. */
import { MAX_RANK } from '../../four-bit';
import { sizeOf, type Ops } from '../../ops';
import { THREADS, type Queue } from '../queue';
import { shapedKernel, type Shaped } from '../shaped';
import inHalves from './group-f16.wgsl?raw';
import inFloats from './group-f32.wgsl?raw';
import main from './linear4.wgsl?raw';
import bySubgroup from './sum-subgroup.wgsl?raw';
import byWorkgroup from './sum-workgroup.wgsl?raw';

interface Recipe {
  /** One that has an `enable` goes first. */
  parts: string[];
  split: number;
  needs?: GPUFeatureName;
}

const VARIANTS: Record<string, Recipe> = {
  'split-8': { parts: [inFloats, byWorkgroup], split: 8 },
  'split-1': { parts: [inFloats, byWorkgroup], split: 1 },
  f16: { parts: [inHalves, byWorkgroup], split: 8, needs: 'shader-f16' },
  subgroups: { parts: [bySubgroup, inFloats], split: 8, needs: 'subgroups' },
};

export const OPTIONAL_FEATURES = Object.values(VARIANTS).flatMap(({ needs }) => needs ?? []);

export function linear4Kernel(
  queue: Queue,
  adapter: GPUAdapter,
  isSoftware: boolean,
): { variants: Shaped; op: Ops['linear4'] } {
  const usable = Object.entries(VARIANTS)
    .filter(([, { needs }]) => !needs || adapter.features.has(needs))
    .map(([name, { parts, split, needs }]) => {
      // The threads that share an output must be in one subgroup.
      const most = needs === 'subgroups' ? (adapter.info.subgroupMinSize ?? 4) : split;
      return [name, { source: [...parts, main].join('\n'), split: Math.min(split, most) }] as const;
    });
  // A software adapter takes many times as long with barriers.
  const first = isSoftware ? 'split-1' : 'split-8';
  const variants = shapedKernel(queue, Object.fromEntries(usable), first, { MAX_RANK });

  return {
    variants,
    op(input, { rows, columns, rank, base, adapter }, { norm, gated = false, plus } = {}) {
      const [tokens] = sizeOf(input);
      const { kernel, split, tokensEach } = variants.forTokens(tokens);
      const outputs = gated ? rows / 2 : rows;
      const output = queue.buffers.allocate([tokens, outputs]);
      const flags = { hasNorm: !!norm, gated, hasPlus: !!plus };
      kernel({
        params: { tokens, rows, columns, rank, outputs, ...flags, epsilon: norm?.epsilon ?? 0 },
        tensors: { output, input, base, adapter, gain: norm?.gain, plus },
        workgroups: [Math.ceil((outputs * split) / (4 * THREADS)), Math.ceil(tokens / tokensEach)],
        cost: tokens * rows * columns,
      });
      return output;
    },
  };
}
