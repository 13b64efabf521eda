/** The host side of the smaller `.wgsl` kernels: their parameters, bindings and workgroups. */
import { keysOf, MAX_KEYS, sizeOf, type Ops } from '../ops';
import attendSource from './attend.wgsl?raw';
import lstmSource from './lstm.wgsl?raw';
import normaliseSource from './normalise.wgsl?raw';
import { THREADS, type Queue } from './queue';
import sampleSource from './sample.wgsl?raw';
import scoreSource from './score.wgsl?raw';
import writeSource from './write.wgsl?raw';

type Kernels = Pick<Ops, 'normalise' | 'attend' | 'write' | 'sample' | 'score' | 'lstm'>;

export const groupsFor = (threads: number): number => Math.ceil(threads / THREADS);

export async function compileKernels(queue: Queue): Promise<Kernels> {
  const [normalise, attend, write, sample, score, lstm] = await Promise.all([
    queue.compile(normaliseSource),
    queue.compile(attendSource, { MAX_KEYS }),
    queue.compile(writeSource),
    queue.compile(sampleSource),
    queue.compile(scoreSource),
    queue.compile(lstmSource),
  ]);

  return {
    normalise(input, { gain, bias, epsilon }) {
      const [tokens, width] = sizeOf(input);
      const output = queue.buffers.allocate([tokens, width]);
      normalise({
        params: { width, epsilon },
        tensors: { output, input, gain, bias },
        workgroups: [tokens, 1],
      });
      return output;
    },

    attend(attention) {
      const { queries, keysValues, heads, scale, distances } = attention;
      const [tokens, queryStride] = sizeOf(queries);
      const inner = sizeOf(keysValues)[1] / 2;
      const keys = keysOf(attention);
      if (keys > MAX_KEYS) throw new RangeError(`Attention takes ${MAX_KEYS} keys, not ${keys}.`);
      const output = queue.buffers.allocate([tokens, inner]);
      const { querySlots, keySlots, bias, relative } = distances ?? {};
      const { queryBiases, table } = relative ?? {};
      attend({
        params: {
          queryStride,
          keys,
          batchSize: distances?.batchSize ?? 1,
          heads,
          headWidth: inner / heads,
          distances: bias ? sizeOf(bias)[0] : 0,
          relative: !!relative,
          causal: !!distances?.causal,
          firstDistance: distances?.first ?? 0,
          scale,
        },
        tensors: { output, queries, keysValues, querySlots, keySlots, bias, queryBiases, table },
        workgroups: [heads, tokens],
        cost: 3 * tokens * keys * inner,
      });
      return output;
    },

    write(cache, slots, rows) {
      const [tokens, width] = sizeOf(rows);
      write({
        params: { width },
        tensors: { cache, slots, rows },
        workgroups: [groupsFor(width), tokens],
      });
    },

    sample(logits, { batchSize, tokens, written, noise }, active, sampling) {
      const [sequences, vocabulary] = sizeOf(logits);
      const { temperature, minP, noRepeat, minTokens } = sampling;
      sample({
        params: { batchSize, vocabulary, ...tokens, noRepeat, minTokens, temperature, minP },
        tensors: { output: written, slots: active.slots, last: active.tokens, logits, noise },
        workgroups: [sequences, 1],
      });
    },

    score(logits, targets) {
      const [tokens, vocabulary] = sizeOf(logits);
      const output = queue.buffers.allocate([tokens, 1]);
      score({
        params: { vocabulary },
        tensors: { output, logits, targets },
        workgroups: [tokens, 1],
      });
      return output;
    },

    lstm(inputs, step, recurrent, before) {
      const hidden = queue.buffers.allocate([1, before.size]);
      const cell = queue.buffers.allocate([1, before.size]);
      lstm({
        params: { cells: before.size, step },
        tensors: { hidden, cell, inputs, recurrent, before },
        workgroups: [groupsFor(before.size), 1],
      });
      return { hidden, cell };
    },
  };
}
