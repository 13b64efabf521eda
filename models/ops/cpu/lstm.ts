/** The CPU's `lstm.wgsl`. */
import * as tf from '@tensorflow/tfjs';
import { sigmoid } from '../../../common/arrays';
import type { Ops } from '../ops';
import type { Heap } from './heap';

export function lstmKernel(heap: Heap): Ops['lstm'] {
  return (inputs, step, recurrent, before) => {
    const cells = before.size;
    const [read, carried, kept] = [heap.view(inputs), heap.view(recurrent), heap.view(before)];
    const gate = (block: number, i: number): number =>
      read[(4 * step + block) * cells + i]! + carried[block * cells + i]!;
    const cell = Float32Array.from(
      kept,
      (old, i) => sigmoid(gate(1, i)) * old + sigmoid(gate(0, i)) * Math.tanh(gate(2, i)),
    );
    const hidden = cell.map((value, i) => sigmoid(gate(3, i)) * Math.tanh(value));
    return { hidden: tf.tensor(hidden, [1, cells]), cell: tf.tensor(cell, [1, cells]) };
  };
}
