/** The host side of `linear.wgsl`, which is compiled for each shape and variant. */
import * as tf from '@tensorflow/tfjs';
import { release } from '../../../common/release';
import { ACTIVATIONS, onlyVariant, outputsOf, shapeOf, sizeOf } from '../ops';
import type { Ops, QuantisedMatrix, Shape, Tuning } from '../ops';
import code from './linear.wgsl?raw';
import { THREADS, type Kernel, type Queue } from './queue';

/** How many threads share an output. Sharing fills a wide GPU, at the price of barriers. */
const SPLITS: Record<string, number> = { 'split-8': 8, 'split-1': 1 };

/** How many tokens a thread takes. */
const TOKENS: Record<Shape, number> = { one: 1, few: 4, many: 8 };

/** Four columns to a word, laid out [columns / 4, rows] so that the threads' reads coalesce. */
export function pack(queue: Queue, { rows, columns, values }: QuantisedMatrix): tf.Tensor {
  const words = Math.ceil(columns / 4);
  const packed = new Int32Array(words * rows);
  const line = new Int32Array(words);
  const lineBytes = new Int8Array(line.buffer);
  for (let row = 0; row < rows; row++) {
    lineBytes.set(values.subarray(row * columns, (row + 1) * columns));
    for (let word = 0; word < words; word++) packed[word * rows + row] = line[word]!;
  }
  const stored = queue.resident(tf.tensor(packed, [words, rows], 'int32'));
  release(packed);
  return stored;
}

type Compiled = Record<Shape, { kernel: Kernel; split: number }>;

export async function compileLinear(
  queue: Queue,
  isSoftware: boolean,
): Promise<Pick<Ops, 'linear' | 'variants' | 'tune'>> {
  const kernels = new Map<string, Promise<Kernel>>();
  async function compile(tuning: Tuning): Promise<Compiled> {
    const forShape = async (shape: Shape): Promise<Compiled[Shape]> => {
      const split = SPLITS[tuning[shape]];
      if (!split) throw new RangeError(`The linear kernel has no variant "${tuning[shape]}".`);
      const name = `${shape} ${split}`;
      const kernel =
        kernels.get(name) ?? queue.compile(code, { TOKENS: TOKENS[shape], SPLIT: split });
      kernels.set(name, kernel);
      return { kernel: await kernel, split };
    };
    const [one, few, many] = await Promise.all([
      forShape('one'),
      forShape('few'),
      forShape('many'),
    ]);
    return { one, few, many };
  }

  // A software adapter takes many times as long with barriers.
  const [first, second] = isSoftware ? ['split-1', 'split-8'] : ['split-8', 'split-1'];
  let compiled = await compile(onlyVariant(first));

  return {
    variants: [first, second],
    async tune(tuning) {
      compiled = await compile(tuning);
    },
    linear(matrix, bias) {
      const { rows, columns, scales } = matrix;
      const byRow = new Float32Array(2 * rows);
      scales.forEach((scale, row) => {
        byRow[2 * row] = scale;
        byRow[2 * row + 1] = bias?.[row] ?? 0;
      });
      const stored = [pack(queue, matrix), queue.resident(tf.tensor(byRow))];
      return (x, fused = {}) => {
        const { norm, activation, plus, into } = fused;
        const [tokens] = sizeOf(x);
        const shape = shapeOf(tokens);
        const { kernel, split } = compiled[shape];
        const outputs = outputsOf(rows, fused);
        const output = queue.buffers.allocate([tokens, outputs]);
        const flags = [ACTIVATIONS.indexOf(activation), !!norm, !!plus];
        kernel({
          integers: [tokens, rows, columns, outputs, ...flags, into ? sizeOf(into.cache)[1] : 0],
          floats: [norm?.epsilon ?? 0],
          tensors: [output, into?.cache, x, ...stored, norm?.gain, plus, into?.places],
          workgroups: [Math.ceil((outputs * split) / THREADS), Math.ceil(tokens / TOKENS[shape])],
        });
        return output;
      };
    },
  };
}
