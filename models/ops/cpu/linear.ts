/** The twin of `linear.wgsl`. The product runs in WebAssembly, which takes only floats. */
import * as tf from '@tensorflow/tfjs';
import type { Linear, QuantisedMatrix } from '../ops';

function gelu(x: number): number {
  // 0.5 x (1 + tanh z) is x / (1 + e^(-2z)), which is quicker.
  return x / (1 + Math.exp(-2 * Math.sqrt(2 / Math.PI) * (x + 0.044715 * x * x * x)));
}

/** [columns, rows]: the backend's fast path takes no transposed operand. */
function expand({ rows, columns, values, scales }: QuantisedMatrix): tf.Tensor {
  const floats = new Float32Array(values.length);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      floats[column * rows + row] = values[row * columns + column]! * scales[row]!;
    }
  }
  return tf.tensor(floats, [columns, rows]);
}

export function linear(matrix: QuantisedMatrix, bias?: Float32Array): Linear {
  const weights = tf.keep(expand(matrix));
  const { rows } = matrix;
  return (x, epilogue = {}) => {
    const product = tf.matMul(x, weights);
    const times = epilogue.times?.dataSync();
    const plus = epilogue.plus?.dataSync();
    if (!bias && !epilogue.gelu && !times && !plus) return product;

    const output = product.dataSync<'float32'>();
    for (let i = 0; i < output.length; i++) {
      let value = output[i]!;
      if (bias) value += bias[i % rows]!;
      if (epilogue.gelu) value = gelu(value);
      if (times) value *= times[i]!;
      if (plus) value += plus[i]!;
      output[i] = value;
    }
    product.dispose();
    return tf.tensor(output, product.shape);
  };
}
