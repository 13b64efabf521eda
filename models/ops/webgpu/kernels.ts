/** The host side of each `.wgsl` kernel: its parameters, its bindings and its workgroups. */
import * as tf from '@tensorflow/tfjs';
import { lanesOf, MAX_KEYS, sizeOf, type Ops, type QuantisedMatrix } from '../ops';
import attendCode from './attend.wgsl?raw';
import embedCode from './embed.wgsl?raw';
import linearCode from './linear.wgsl?raw';
import normaliseCode from './normalise.wgsl?raw';
import { THREADS, type Queue } from './queue';
import sampleCode from './sample.wgsl?raw';
import scoreCode from './score.wgsl?raw';
import writeCode from './write.wgsl?raw';

type Kernels = Omit<Ops, 'backend' | 'stepsPerRead' | 'record' | 'read' | 'close'>;

/** Four columns to a word, laid out [columns / 4, rows] so that the threads' reads coalesce. */
function pack({ rows, columns, values }: QuantisedMatrix): tf.Tensor {
  const words = Math.ceil(columns / 4);
  const bytes = new Int8Array(4 * words * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      bytes[4 * ((column >> 2) * rows + row) + (column & 3)] = values[row * columns + column]!;
    }
  }
  return tf.tensor(new Int32Array(bytes.buffer), [words, rows], 'int32');
}

const groupsFor = (threads: number): number => Math.ceil(threads / THREADS);

export async function compileKernels(queue: Queue): Promise<Kernels> {
  const [embed, linear, normalise, attend, write, sample, score] = await Promise.all([
    queue.compile(embedCode),
    queue.compile(linearCode),
    queue.compile(normaliseCode),
    queue.compile(attendCode),
    queue.compile(writeCode),
    queue.compile(sampleCode),
    queue.compile(scoreCode),
  ]);

  /** Uploads now, which frees the host's copy. */
  function resident(tensor: tf.Tensor): tf.Tensor {
    queue.buffers.of(tensor);
    return tf.keep(tensor);
  }

  return {
    embedding(table) {
      const { rows: vocabulary, columns: width } = table;
      const stored = [resident(pack(table)), resident(tf.tensor(table.scales))];
      return (ids, blend) => {
        const output = queue.buffers.allocate([ids.size, width]);
        const addendRows = blend ? sizeOf(blend.addend)[0] : 0;
        const affine = blend?.affine;
        embed({
          integers: [ids.size, width, vocabulary, addendRows, !!affine],
          floats: [blend?.epsilon ?? 0],
          tensors: [output, ids, ...stored, blend?.addend, affine?.gain, affine?.bias],
          workgroups: [groupsFor(ids.size), 1],
        });
        return output;
      };
    },

    linear(matrix, biasValues) {
      const { rows, columns } = matrix;
      const stored = [resident(pack(matrix)), resident(tf.tensor(matrix.scales))];
      const bias = biasValues && resident(tf.tensor(biasValues));
      return (x, { gelu = false, times, plus } = {}) => {
        const [tokens] = sizeOf(x);
        const output = queue.buffers.allocate([tokens, rows]);
        linear({
          integers: [rows, columns, !!bias, gelu, !!times, !!plus],
          tensors: [output, x, ...stored, bias, times, plus],
          workgroups: [groupsFor(rows), tokens],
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
      const [tokens, inner] = sizeOf(queries);
      const lanes = lanesOf(attention);
      const keys = sizeOf(keysValues)[0] / lanes;
      if (keys > MAX_KEYS) throw new RangeError(`Attention takes ${MAX_KEYS} keys, not ${keys}.`);
      const output = queue.buffers.allocate([tokens, inner]);
      const { queryPositions, keyPositions, first = 0, bias, relative, causal } = distances ?? {};
      const rows = bias ? sizeOf(bias)[0] : 0;
      const byDistance = [queryPositions, keyPositions, bias];
      attend({
        integers: [keys, lanes, heads, inner / heads, rows, !!relative, !!causal, first],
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

    write(cache, positions, rows, lanes) {
      const [tokens, width] = sizeOf(rows);
      write({
        integers: [width, lanes],
        tensors: [cache, positions, rows],
        workgroups: [groupsFor(width), tokens],
      });
    },

    sample(logits, { tokens, cursors, last, noise }, { temperature, minP, noRepeat, minTokens }) {
      const [lanes, vocabulary] = sizeOf(logits);
      sample({
        integers: [lanes, vocabulary, noRepeat, minTokens],
        floats: [temperature, minP],
        tensors: [tokens, cursors, last, logits, noise],
        workgroups: [lanes, 1],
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
  };
}
