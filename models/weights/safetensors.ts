/** Reads a safetensors file: a length, a JSON header of that length, then the tensors' bytes. */
import { WeightsError } from '../../common/errors';

/** JavaScript has no array of 16-bit floats everywhere, so those come as their bits. */
const ARRAYS = { I8: Int8Array, U8: Uint8Array, F16: Uint16Array, F32: Float32Array };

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

const LENGTH_BYTES = 8;

const isDtype = (name: string): name is Dtype => Object.hasOwn(ARRAYS, name);

/** Tensors of single bytes are views of `file`. The others are copies, which aligns them. */
export function parseSafetensors(file: Uint8Array<ArrayBuffer>): Map<string, StoredTensor> {
  const length = Number(new DataView(file.buffer, file.byteOffset).getBigUint64(0, true));
  const json = new TextDecoder().decode(file.subarray(LENGTH_BYTES, LENGTH_BYTES + length));
  const data = file.subarray(LENGTH_BYTES + length);

  const tensors = new Map<string, StoredTensor>();
  for (const [name, entry] of Object.entries(JSON.parse(json) as Record<string, Entry>)) {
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
