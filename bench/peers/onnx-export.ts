/** The graphs as ONNX files, on onnxruntime's own fused ops. */
import { range } from '../../common/arrays';
import type { QuantisedMatrix } from '../../models/ops/ops';
import type { Bytes } from '../../models/weights/load';
import { transposeInto, type Algebra, type GraphName, type Layer } from './algebra';
import type { Graphs } from './graphs';
import { ONNX_FLOAT, OnnxBuilder } from './onnx-builder';

type Product = (onnx: OnnxBuilder, matrix: QuantisedMatrix, bias?: Float32Array) => Layer<string>;

const BLOCK = 128;

function inBlocks(accuracy: number): Product {
  return (onnx, { rows, columns, values, scales }, bias) => {
    const blocks = Math.ceil(columns / BLOCK);
    const bytes = new Uint8Array(rows * blocks * BLOCK).fill(128);
    values.forEach((value, i) => {
      bytes[Math.floor(i / columns) * blocks * BLOCK + (i % columns)] = value + 128;
    });
    const blockScales = Float32Array.from(
      range(rows * blocks),
      (i) => scales[Math.floor(i / blocks)]!,
    );
    const stored = [
      onnx.constant(bytes, [rows, blocks, BLOCK]),
      onnx.constant(blockScales, [rows, blocks]),
    ];
    if (bias) stored.push('', '', onnx.constant(bias));
    const sizes = { K: columns, N: rows, bits: 8, block_size: BLOCK, accuracy_level: accuracy };
    return (x) => onnx.node('com.microsoft:MatMulNBits', [x, ...stored], sizes);
  };
}

/** The ways in which onnxruntime can multiply by the shipped weights. */
export const PRODUCTS = {
  /** Quantises the input too, and multiplies integers. */
  dynamic: (onnx, matrix, bias) => {
    const values = transposeInto(new Int8Array(matrix.values.length), matrix);
    const stored = [
      onnx.constant(values, [matrix.columns, matrix.rows]),
      onnx.constant(matrix.scales),
    ];
    if (bias) stored.push('', onnx.constant(bias));
    return (x) => onnx.node('com.microsoft:DynamicQuantizeMatMul', [x, ...stored]);
  },
  /** The only int8 product that it has on WebGPU. */
  blocks: inBlocks(4),
  /** Expands the weights to four times their size. */
  float: (onnx, matrix, bias) => {
    const values = transposeInto(new Float32Array(matrix.values.length), matrix, matrix.scales);
    const weights = onnx.constant(values, [matrix.columns, matrix.rows]);
    const added = bias && onnx.constant(bias);
    return (x) =>
      added ? onnx.node('Gemm', [x, weights, added]) : onnx.node('MatMul', [x, weights]);
  },
} satisfies Record<string, Product>;

export type ProductName = keyof typeof PRODUCTS;

function onnxAlgebra(onnx: OnnxBuilder, product: Product): Algebra<string> {
  const longs = (...values: number[]): string => onnx.constant(BigInt64Array.from(values, BigInt));
  const transpose = (x: string, perm: number[]): string => onnx.node('Transpose', [x], { perm });
  return {
    constant: (values, shape) => onnx.constant(values, shape),
    embedding({ rows, columns, values, scales }) {
      const table = onnx.constant(values, [rows, columns]);
      const rowScales = onnx.constant(scales, [rows, 1]);
      return (ids) => {
        const words = onnx.node('Cast', [onnx.node('Gather', [table, ids])], { to: ONNX_FLOAT });
        return onnx.node('Mul', [words, onnx.node('Gather', [rowScales, ids])]);
      };
    },
    linear: (matrix, bias) => product(onnx, matrix, bias),
    norm(epsilon, gain, bias) {
      const op = bias ? 'LayerNormalization' : 'SimplifiedLayerNormalization';
      const stored = (bias ? [gain, bias] : [gain]).map((values) => onnx.constant(values));
      return (x) => onnx.node(op, [x, ...stored], { axis: -1, epsilon: { float: epsilon } });
    },

    add: (a, b) => onnx.node('Add', [a, b]),
    subtract: (a, b) => onnx.node('Sub', [a, b]),
    multiply: (a, b) => onnx.node('Mul', [a, b]),
    sqrt: (x) => onnx.node('Sqrt', [x]),
    gelu: (x) => onnx.node('com.microsoft:FastGelu', [x]),
    softmax: (x) => onnx.node('Softmax', [x], { axis: -1 }),
    mean: (x, axis) => onnx.node('ReduceMean', [x, longs(axis)]),
    matMul: (a, b) => onnx.node('MatMul', [a, b]),
    // The optimiser folds the transposition into the product.
    matMulTransposed: (a, b, rank) =>
      onnx.node('MatMul', [a, transpose(b, [...range(rank - 2), rank - 1, rank - 2])]),

    reshape: (x, shape) => onnx.node('Reshape', [x, longs(...shape)]),
    transpose,
    concat: (a, b, axis) => onnx.node('Concat', [a, b], { axis }),
    split: (x, parts) => onnx.nodeWithOutputs(parts, 'Split', [x], { axis: 1, num_outputs: parts }),
    gather: (x, indices, axis) => onnx.node('Gather', [x, indices], { axis }),
    drop(x, count, axis) {
      const [end, axes] = [2 ** 31 - 1, axis].map((value) => onnx.constant(Int32Array.of(value)));
      return onnx.node('Slice', [x, count, end!, axes!]);
    },
  };
}

export function exportOnnx(graphs: Graphs, name: GraphName, product: ProductName): Bytes {
  const onnx = new OnnxBuilder();
  return onnx.write(graphs[name](onnxAlgebra(onnx, PRODUCTS[product])));
}
