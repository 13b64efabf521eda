/** Gathers nodes and weights, and writes them as an ONNX file. */
// The package ships ONNX's protobuf definitions, but its `exports` hides them.
import protobuf from '../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import { at, range } from '../../common/arrays';
import type { Bytes } from '../../models/weights/load';
import type { Graph } from './algebra';

const { ModelProto, TensorProto, AttributeProto } = protobuf.onnx;
const { FLOAT, INT8, UINT8, INT32, INT64 } = TensorProto.DataType;
const { AttributeType } = AttributeProto;

export const ONNX_FLOAT: number = FLOAT;

type Values = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;
type Attributes = Record<string, number | number[] | { float: number }>;

function typeOf(values: Values): number {
  if (values instanceof Float32Array) return FLOAT;
  if (values instanceof Int8Array) return INT8;
  if (values instanceof Uint8Array) return UINT8;
  return values instanceof Int32Array ? INT32 : INT64;
}

function attribute([name, value]: [string, Attributes[string]]): protobuf.onnx.IAttributeProto {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: value };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
  return { name, type: AttributeType.FLOAT, f: value.float };
}

/** A value is known by its name. */
export class OnnxBuilder {
  private readonly nodes: protobuf.onnx.INodeProto[] = [];
  private readonly constants: protobuf.onnx.ITensorProto[] = [];

  constant(values: Values, dims = [values.length]): string {
    const name = `c${this.constants.length}`;
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, dims, dataType: typeOf(values), rawData });
    return name;
  }

  /** An op outside the standard has its domain before it, as in `com.microsoft:FastGelu`. */
  node(op: string, inputs: string[], attributes: Attributes = {}): string {
    return at(this.nodeWithOutputs(1, op, inputs, attributes), 0);
  }

  nodeWithOutputs(count: number, op: string, input: string[], attributes: Attributes): string[] {
    const [opType = '', domain = ''] = op.split(':').reverse();
    const output = range(count).map((i) => `v${this.nodes.length}.${i}`);
    this.nodes.push({
      opType,
      domain,
      input,
      output,
      attribute: Object.entries(attributes).map(attribute),
    });
    return output;
  }

  write(graph: Graph<string>): Bytes {
    const input: protobuf.onnx.IValueInfoProto[] = [];
    const results = graph((name, sizes, type) => {
      const dim = sizes.map((size) =>
        typeof size === 'string' ? { dimParam: size } : { dimValue: size },
      );
      input.push({
        name,
        type: { tensorType: { elemType: type ? INT32 : FLOAT, shape: { dim } } },
      });
      return name;
    });
    // Renamed where they are made, since an Identity node for each would copy the caches.
    const names = new Map(Object.entries(results).map(([name, value]) => [value, name]));
    const renamed = (values?: string[] | null): string[] =>
      (values ?? []).map((value) => names.get(value) ?? value);
    return ModelProto.encode({
      irVersion: 10,
      opsetImport: [
        { domain: '', version: 21 },
        { domain: 'com.microsoft', version: 1 },
      ],
      graph: {
        name: 'attune',
        node: this.nodes.map((node) => ({
          ...node,
          input: renamed(node.input),
          output: renamed(node.output),
        })),
        initializer: this.constants,
        input,
        output: [...names.values()].map((name) => ({
          name,
          type: { tensorType: { elemType: FLOAT } },
        })),
      },
    }).finish() as Bytes;
  }
}
