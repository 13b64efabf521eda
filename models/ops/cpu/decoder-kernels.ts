/** The host side of the CPU's kernels for the decoder. */
import * as tf from '@tensorflow/tfjs';
import type { DecoderOps, Placement, RotaryCache } from '../decoder-ops';
import { sizeOf } from '../ops';
import { shapeOf, type VariantChoices } from '../variants';
import type { Heap } from './heap';
import { MOST_TOKENS } from './linear';
import type { ThreadPool } from './threads';

export function decoderKernels(
  heap: Heap,
  choices: Readonly<VariantChoices>,
  pool: ThreadPool | undefined,
): DecoderOps {
  const variants = heap.assembly.linear4Variants();
  let isPrepared = false;

  /** Lends a kernel the address of a record that has the cache and the tokens' place in it. */
  function withPlaced(cache: RotaryCache, placement: Placement, use: (at: number) => void): void {
    const [tokens] = sizeOf(placement.slots);
    const placed = heap.run('place', { ...cache, ...placement, cache: cache.data, tokens });
    use(placed);
    heap.assembly.free(placed);
  }

  return {
    prepareDecoder() {
      if (!isPrepared) pool?.start();
      isPrepared = true;
      return Promise.resolve();
    },
    isDecoderPrepared: () => isPrepared,

    upload: (words) => tf.tensor(words, [words.length], 'int32'),

    linear4(x, matrix, { norm, gated, plus } = {}) {
      const [tokens] = sizeOf(x);
      const output = heap.allocate([tokens, gated ? matrix.rows / 2 : matrix.rows]);
      // In even shares, since each pass reads and unpacks the whole matrix.
      const share = Math.ceil(tokens / Math.ceil(tokens / (1.5 * MOST_TOKENS)));
      for (let first = 0; first < tokens; first += share) {
        heap.run('linear4', {
          ...matrix,
          output: heap.rowOf(output, first),
          input: heap.rowOf(x, first),
          gain: norm?.gain,
          plus: plus && heap.rowOf(plus, first),
          tokens: Math.min(share, tokens - first),
          isGated: gated,
          epsilon: norm?.epsilon,
          variant: variants.get(choices.linear4[shapeOf(tokens)]),
        });
      }
      return output;
    },

    // As `assembly/rotary-cache.ts` lays it out. Rows that are never written take no real memory.
    allocateCache: ({ keyHeads, headWidth, sinusoidWidth, capacity }) =>
      heap.allocate([keyHeads, capacity * (headWidth + sinusoidWidth / 2 + 2)], 'int32'),

    append(cache, placement, states) {
      const [, stride] = sizeOf(states);
      withPlaced(cache, placement, (placed) =>
        heap.run('append', { placed, states, stride, isHalves: states.dtype === 'int32' }),
      );
    },

    attendRotary({ queries, heads, relative, cache, placement }) {
      const [tokens, queryStride] = sizeOf(queries);
      const output = heap.allocate([tokens, heads * cache.headWidth]);
      withPlaced(cache, placement, (placed) =>
        heap.run('attendRotary', { placed, output, queries, queryStride, relative, heads }),
      );
      return output;
    },

    toHalves(input, width) {
      const [tokens, stride] = sizeOf(input);
      const output = heap.allocate([tokens, width / 2], 'int32');
      heap.run('toHalves', { output, input, tokens, stride, width });
      return output;
    },
  };
}
