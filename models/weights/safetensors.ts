/** A safetensors file: a length, a JSON header of that length, then the tensors' bytes. */
import { WeightsError } from '../../common/errors';

/** In the order that a file has them. Not every engine has 16-bit floats, so those come as their bits. */
const ARRAYS = { F32: Float32Array, F16: Uint16Array, I8: Int8Array, U8: Uint8Array };

export type Dtype = keyof typeof ARRAYS;
export type ArrayOf<Type extends Dtype> = (typeof ARRAYS)[Type]['prototype'];

export interface StoredTensor {
  dtype: Dtype;
  shape: number[];
  values: ArrayOf<Dtype>;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

export const LENGTH_BYTES = 8;

export const headerLength = ({ buffer, byteOffset }: Uint8Array): number =>
  Number(new DataView(buffer, byteOffset).getBigUint64(0, true));

export const headerIn = (json: Uint8Array): Map<string, Entry> =>
  new Map(Object.entries(JSON.parse(new TextDecoder().decode(json)) as Record<string, Entry>));

const isDtype = (name: string): name is Dtype => Object.hasOwn(ARRAYS, name);

/** Tensors of single bytes are views of `file`. The others are copies, which aligns them. */
export function parseSafetensors(file: Uint8Array<ArrayBuffer>): Map<string, StoredTensor> {
  const dataStart = LENGTH_BYTES + headerLength(file);
  const data = file.subarray(dataStart);

  const tensors = new Map<string, StoredTensor>();
  for (const [name, entry] of headerIn(file.subarray(LENGTH_BYTES, dataStart))) {
    if (name === '__metadata__') continue;
    const { dtype, shape } = entry;
    if (!isDtype(dtype)) {
      const known = Object.keys(ARRAYS).join(', ');
      throw new WeightsError(`The tensor ${name} is ${dtype}; Attune reads ${known}.`);
    }
    const { BYTES_PER_ELEMENT: size } = ARRAYS[dtype];
    const view = data.subarray(...entry.data_offsets);
    const { buffer, byteOffset, byteLength } = size === 1 ? view : new Uint8Array(view);
    const values = new ARRAYS[dtype](buffer, byteOffset, byteLength / size);
    tensors.set(name, { dtype, shape, values });
  }
  return tensors;
}

/** Gives the bytes that the trainer's library does. Names are ASCII. */
export function writeSafetensors(tensors: Record<string, StoredTensor>): Uint8Array<ArrayBuffer> {
  const rank = ({ dtype }: StoredTensor): number => Object.keys(ARRAYS).indexOf(dtype);
  const sorted = Object.entries(tensors).sort(
    ([a, first], [b, second]) => rank(first) - rank(second) || (a < b ? -1 : 1),
  );
  let end = 0;
  const entries = sorted.map(([name, { dtype, shape, values }]): [string, Entry] => [
    name,
    { dtype, shape, data_offsets: [end, (end += values.byteLength)] },
  ]);
  const json = JSON.stringify(Object.fromEntries(entries));
  const header = new TextEncoder().encode(json.padEnd(8 * Math.ceil(json.length / 8)));

  const file = new Uint8Array(LENGTH_BYTES + header.length + end);
  new DataView(file.buffer).setBigUint64(0, BigInt(header.length), true);
  let to = LENGTH_BYTES;
  for (const { buffer, byteOffset, byteLength } of [header, ...sorted.map(([, t]) => t.values)]) {
    file.set(new Uint8Array(buffer, byteOffset, byteLength), to);
    to += byteLength;
  }
  return file;
}

/** A tensor's values, if it is there with this type and shape. */
export function valuesIn<Type extends Dtype>(
  tensors: ReadonlyMap<string, StoredTensor>,
  dtype: Type,
  name: string,
  shape: number[],
): ArrayOf<Type> {
  const tensor = tensors.get(name);
  if (tensor?.dtype !== dtype || tensor.shape.join() !== shape.join()) {
    throw new WeightsError(`The weights have no ${name} of shape [${shape.join(', ')}].`);
  }
  return tensor.values;
}
