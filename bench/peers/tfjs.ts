/** The graphs on stock TensorFlow.js ops, on the backend that is set. It has no int8 product. */
import * as tf from '@tensorflow/tfjs-core';
import { at } from '../../common/arrays';
import { named, transposeInto, type Algebra, type Peer } from './algebra';
import type { Graphs } from './graphs';

/** Below this size, a product for each head costs more in calls than it saves. */
const LARGE = 2 ** 16;

/**
 * On WebAssembly only a plain product of two matrices reaches XNNPACK, and a batched one takes a
 * scalar loop. So a large one goes head by head, and each head is cut out and packed only once.
 */
class HeadProducts {
  private readonly heads = new Map<tf.Tensor, tf.Tensor[]>();

  multiply(a: tf.Tensor, b: tf.Tensor, transposed: boolean): tf.Tensor {
    const isWorthIt = tf.getBackend() === 'wasm' && b.rank === 3 && b.size >= LARGE;
    if (!isWorthIt) return tf.matMul(a, b, false, transposed);
    const heads =
      this.heads.get(b) ?? tf.unstack(transposed ? tf.transpose(b, [0, 2, 1]) : b).map(tf.keep);
    this.heads.set(b, heads);
    return tf.stack(tf.unstack(a).map((head, i) => tf.matMul(head, at(heads, i))));
  }

  sweep(): void {
    for (const [whole, heads] of this.heads) {
      if (!whole.isDisposed) continue;
      tf.dispose(heads);
      this.heads.delete(whole);
    }
  }
}

function stockAlgebra(products: HeadProducts): Algebra<tf.Tensor> {
  const cubic = 2 * Math.sqrt(2 / Math.PI);
  const [first, third] = [tf.scalar(cubic), tf.scalar(0.044715 * cubic)];
  return {
    constant: (values, shape) => tf.tensor(values, shape),
    embedding({ rows, columns, values, scales }) {
      const floats = new Float32Array(values).map((v, i) => v * scales[Math.floor(i / columns)]!);
      const table = tf.tensor(floats, [rows, columns]);
      return (ids) => tf.gather(table, ids);
    },
    linear(matrix, biasValues) {
      const floats = transposeInto(new Float32Array(matrix.values.length), matrix, matrix.scales);
      const b = tf.tensor(floats, [matrix.columns, matrix.rows]);
      const bias = biasValues && tf.tensor(biasValues);
      return (a) => (bias ? tf.fused.matMul({ a, b, bias }) : tf.matMul(a, b));
    },
    norm(epsilon, gainValues, biasValues) {
      const [tiny, gain] = [tf.scalar(epsilon), tf.tensor(gainValues)];
      const bias = biasValues && tf.tensor(biasValues);
      return (x) => {
        const centred = bias ? tf.sub(x, tf.mean(x, -1, true)) : x;
        const shrink = tf.rsqrt(tf.add(tf.mean(tf.mul(centred, centred), -1, true), tiny));
        const normed = tf.mul(tf.mul(centred, shrink), gain);
        return bias ? tf.add(normed, bias) : normed;
      };
    },

    add: tf.add,
    subtract: tf.sub,
    multiply: tf.mul,
    sqrt: tf.sqrt,
    // The same as the form with tanh, whose kernel is not vectorised.
    gelu: (x) => tf.mul(x, tf.sigmoid(tf.mul(x, tf.add(tf.mul(tf.mul(x, x), third), first)))),
    softmax: (x) => tf.softmax(x),
    mean: (x, axis) => tf.mean(x, axis, true),
    matMul: (a, b) => products.multiply(a, b, false),
    matMulTransposed: (a, b) => products.multiply(a, b, true),

    reshape: (x, shape) =>
      tf.reshape(
        x,
        shape.map((size, axis) => size || at(x.shape, axis)),
      ),
    transpose: (x, axes) => tf.transpose(x, axes),
    concat: (a, b, axis) => tf.concat([a, b], axis),
    split: (x, parts) => tf.split(x, parts, 1),
    gather: (x, indices, axis) => tf.gather(x, indices, axis),
    // The count was made on the host and is never uploaded, so reading it waits for nothing.
    drop: (x, count, axis) =>
      tf.slice(
        x,
        x.shape.map((_, i) => (i === axis ? at(count.dataSync(), 0) : 0)),
      ),
  };
}

export function openTfjs(graphs: Graphs): Peer<tf.Tensor> {
  const products = new HeadProducts();
  const algebra = stockAlgebra(products);
  const built = {
    reader: graphs.reader(algebra),
    encoder: graphs.encoder(algebra),
    decoder: graphs.decoder(algebra),
  };
  return {
    run: (graph, inputs) =>
      Promise.resolve(tf.tidy(() => built[graph]((name) => named(inputs, name)))),
    tensor: (values, shape) => tf.tensor(values, shape),
    read: (tensor) => tensor.data<'float32'>(),
    dispose(tensors) {
      tf.dispose(tensors);
      products.sweep();
    },
  };
}
