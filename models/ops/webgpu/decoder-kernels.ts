/** The host side of the WGSL kernels for the decoder. */
import * as tf from '@tensorflow/tfjs';
import { at } from '../../../common/arrays';
import { MAX_QUERY, type DecoderOps, type Placement, type RotaryCache } from '../decoder-ops';
import { MAX_KEYS, sizeOf } from '../ops';
import appendSource from './append.wgsl?raw';
import halvesSource from './halves.wgsl?raw';
import { groupsFor } from './kernels';
import type { linear4Kernel } from './linear4';
import type { Kernel, Launch, Queue } from './queue';
import rotarySource from './rotary.wgsl?raw';

function paramsOf(cache: RotaryCache, placement: Placement): Launch['params'] {
  const { keyHeads, headWidth, sinusoidWidth } = cache;
  const { batchSize, shared: sharedKeys, firstRow, room } = placement;
  return { keyHeads, headWidth, sinusoidWidth, batchSize, sharedKeys, firstRow, room };
}

export function decoderKernels(
  queue: Queue,
  linear4: ReturnType<typeof linear4Kernel>,
): DecoderOps {
  let compiled: Kernel[] = [];
  const kernel =
    (index: number): Kernel =>
    (launch) => {
      at(compiled, index)(launch);
    };
  const [append, rotary, halves] = [kernel(0), kernel(1), kernel(2)];

  return {
    async prepareDecoder() {
      const compiling = Promise.all([
        queue.compile(appendSource),
        queue.compile(rotarySource, { MAX_KEYS, MAX_QUERY }),
        queue.compile(halvesSource),
      ]);
      [compiled] = await Promise.all([compiling, linear4.variants.use()]);
    },
    isDecoderPrepared: () => compiled.length > 0,

    linear4: linear4.op,

    upload(words) {
      const tensor = tf.tensor(words, [words.length], 'int32');
      queue.buffers.of(tensor);
      return tensor;
    },

    allocateCache: ({ capacity, keyHeads, headWidth }) =>
      queue.buffers.allocate([capacity, keyHeads * headWidth], 'int32'),

    append(cache, placement, states) {
      const [tokens, stride] = sizeOf(states);
      append({
        params: { ...paramsOf(cache, placement), stride, isHalves: states.dtype === 'int32' },
        tensors: { cache: cache.data, states, slots: placement.slots, angles: cache.angles },
        workgroups: [groupsFor((cache.keyHeads * cache.headWidth) / 2), tokens],
      });
    },

    attendRotary({ queries, heads, relative, cache, placement }) {
      const [tokens, queryStride] = sizeOf(queries);
      const output = queue.buffers.allocate([tokens, heads * cache.headWidth]);
      const [{ slots }, { data, angles }] = [placement, cache];
      rotary({
        params: { ...paramsOf(cache, placement), queryStride, heads },
        tensors: { output, queries, cache: data, slots, angles, relative },
        workgroups: [heads, tokens],
        cost: 2 * output.size * (placement.shared + placement.room),
      });
      return output;
    },

    toHalves(input, width) {
      const [tokens, stride] = sizeOf(input);
      const output = queue.buffers.allocate([tokens, width / 2], 'int32');
      halves({
        params: { stride, width },
        tensors: { output, input },
        workgroups: [groupsFor(width / 2), tokens],
      });
      return output;
    },
  };
}
