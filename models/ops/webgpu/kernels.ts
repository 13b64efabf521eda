/** The host side of each `.wgsl` kernel: its parameters, its bindings and its workgroups. */
import * as tf from '@tensorflow/tfjs';
import { keysOf, MAX_KEYS, sizeOf, type Ops } from '../ops';
import attendCode from './attend.wgsl?raw';
import embedCode from './embed.wgsl?raw';
import { compileLinear, pack } from './linear';
import lstmCode from './lstm.wgsl?raw';
import normaliseCode from './normalise.wgsl?raw';
import { THREADS, type Queue } from './queue';
import sampleCode from './sample.wgsl?raw';
import scoreCode from './score.wgsl?raw';
import writeCode from './write.wgsl?raw';

type Kernels = Omit<Ops, 'backend' | 'device' | 'stepsPerRead' | 'record' | 'read' | 'close'>;

const groupsFor = (threads: number): number => Math.ceil(threads / THREADS);

export async function compileKernels(queue: Queue, isSoftware: boolean): Promise<Kernels> {
  const [embed, linear, normalise, attend, write, sample, score, lstm] = await Promise.all([
    queue.compile(embedCode),
    compileLinear(queue, isSoftware),
    queue.compile(normaliseCode),
    queue.compile(attendCode),
    queue.compile(writeCode),
    queue.compile(sampleCode),
    queue.compile(scoreCode),
    queue.compile(lstmCode),
  ]);

  return {
    ...linear,

    embedding(table) {
      const { rows: vocabulary, columns: width } = table;
      const stored = [pack(queue, table), queue.resident(tf.tensor(table.scales))];
      return (ids, blend) => {
        const output = queue.buffers.allocate([ids.size, width]);
        const addendRows = blend ? sizeOf(blend.addend)[0] : 0;
        const affine = blend?.affine;
        embed({
          integers: [width, vocabulary, addendRows, !!affine],
          floats: [blend?.epsilon ?? 0],
          tensors: [output, ids, ...stored, blend?.addend, affine?.gain, affine?.bias],
          workgroups: [ids.size, 1],
        });
        return output;
      };
    },

    normalise(x, { gain, bias, epsilon }) {
      const [tokens, width] = sizeOf(x);
      const output = queue.buffers.allocate([tokens, width]);
      normalise({
        integers: [width, !!bias],
        floats: [epsilon],
        tensors: [output, x, gain, bias],
        workgroups: [tokens, 1],
      });
      return output;
    },

    attend(attention) {
      const { queries, keysValues, heads, scale, distances } = attention;
      const [tokens, stride] = sizeOf(queries);
      const inner = sizeOf(keysValues)[1] / 2;
      const keys = keysOf(attention);
      if (keys > MAX_KEYS) throw new RangeError(`Attention takes ${MAX_KEYS} keys, not ${keys}.`);
      const output = queue.buffers.allocate([tokens, inner]);
      const {
        queryPlaces,
        keyPlaces,
        lanes = 1,
        first = 0,
        bias,
        relative,
        causal,
      } = distances ?? {};
      const rows = bias ? sizeOf(bias)[0] : 0;
      const byDistance = [queryPlaces, keyPlaces, bias];
      attend({
        integers: [stride, keys, lanes, heads, inner / heads, rows, !!relative, !!causal, first],
        floats: [scale],
        tensors: [
          output,
          queries,
          keysValues,
          ...byDistance,
          relative?.queryBiases,
          relative?.table,
        ],
        workgroups: [heads, tokens],
      });
      return output;
    },

    write(cache, places, rows) {
      const [tokens, width] = sizeOf(rows);
      write({
        integers: [width],
        tensors: [cache, places, rows],
        workgroups: [groupsFor(width), tokens],
      });
    },

    sample(
      logits,
      { lanes, written, noise },
      { tokens, places },
      { temperature, minP, noRepeat, minTokens },
    ) {
      const [ends, vocabulary] = sizeOf(logits);
      sample({
        integers: [lanes, vocabulary, noRepeat, minTokens],
        floats: [temperature, minP],
        tensors: [written, places, tokens, logits, noise],
        workgroups: [ends, 1],
      });
    },

    score(logits, targets) {
      const [tokens, vocabulary] = sizeOf(logits);
      const output = queue.buffers.allocate([tokens, 1]);
      score({
        integers: [vocabulary],
        tensors: [output, logits, targets],
        workgroups: [tokens, 1],
      });
      return output;
    },

    lstm(inputs, step, recurrent, before) {
      const hidden = queue.buffers.allocate([1, before.size]);
      const cell = queue.buffers.allocate([1, before.size]);
      lstm({
        integers: [before.size, step],
        tensors: [hidden, cell, inputs, recurrent, before],
        workgroups: [groupsFor(before.size), 1],
      });
      return { hidden, cell };
    },
  };
}
