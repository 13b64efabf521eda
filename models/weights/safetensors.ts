/** Reads a safetensors file: a length, a JSON header of that length, then the tensors' bytes. */
import { WeightsError } from '../../common/errors';

export interface StoredTensor {
  shape: number[];
  values: Int8Array | Float32Array;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

const LENGTH_BYTES = 8;

export function parseSafetensors(file: Uint8Array): Map<string, StoredTensor> {
  const length = Number(new DataView(file.buffer, file.byteOffset).getBigUint64(0, true));
  const json = new TextDecoder().decode(file.subarray(LENGTH_BYTES, LENGTH_BYTES + length));
  const data = file.subarray(LENGTH_BYTES + length);

  const tensors = new Map<string, StoredTensor>();
  for (const [name, entry] of Object.entries(JSON.parse(json) as Record<string, Entry>)) {
    if (name === '__metadata__') continue;
    const bytes = data.subarray(...entry.data_offsets);
    if (entry.dtype !== 'I8' && entry.dtype !== 'F32') {
      throw new WeightsError(`The tensor ${name} is ${entry.dtype}; Attune reads I8 and F32.`);
    }
    // Floats are copied, which aligns them.
    const values =
      entry.dtype === 'I8'
        ? new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)
        : new Float32Array(new Uint8Array(bytes).buffer);
    tensors.set(name, { shape: entry.shape, values });
  }
  return tensors;
}
