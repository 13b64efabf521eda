/**
 * Lays out a 4-bit matrix and its 8-bit adapter as the kernels of every backend read them.
 *
 * Each part has its rows *interleaved* by fours: the first item of four rows, then their second, and
 * so on. One 16-byte load then serves four outputs, and a matrix is read straight through.
 *
 *   base:    levels [rows / 4, columns / 8, 4] words, scales [rows / 4, columns / 32, 4] halves
 *   adapter: A [rank / 4, columns / 4, 4] words, B [rows / 4, rank / 4, 4] words,
 *            A's scales [rank], B's scales [rows]
 */
import { release } from '../../common/release';
import type { FourBitMatrix } from './decoder-ops';
import type { Ops, QuantisedMatrix } from './ops';

/** This many numbers along a row share a scale. */
export const GROUP = 32;
/** The kernels take rows this many at a time, so an adapter's rank is padded to a multiple. */
const ROW_BLOCK = 16;
export const MAX_RANK = 64;

/** As a weight file has it. The rows are a multiple of 16, and the columns of `GROUP`. */
export interface StoredFourBit {
  rows: number;
  columns: number;
  /** [rows, columns / 2]: byte k of a group has level k + 8 in its low half, and k + 16's above. */
  levels: Uint8Array;
  scales: Uint16Array; // [rows, columns / GROUP] 16-bit floats
}

type Items = Int32Array | Uint16Array;

function interleave(target: Items, source: Items, rows: number): void {
  const length = source.length / rows;
  for (let first = 0, to = 0; first < source.length; first += 4 * length) {
    for (let from = first; from < first + length; from++) {
      target[to++] = source[from] as number;
      target[to++] = source[from + length] as number;
      target[to++] = source[from + 2 * length] as number;
      target[to++] = source[from + 3 * length] as number;
    }
  }
}

function wordsOf(bytes: Uint8Array | Int8Array): Int32Array {
  const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(buffer, byteOffset, length / 4);
}

function padded({ rows, columns, values }: QuantisedMatrix, shape: [number, number]): Int32Array {
  const bytes = new Int8Array(shape[0] * shape[1]);
  for (let row = 0; row < rows; row++) {
    bytes.set(values.subarray(row * columns, (row + 1) * columns), row * shape[1]);
  }
  return wordsOf(bytes);
}

function packBase({ rows, levels, scales }: StoredFourBit): Int32Array {
  const words = new Int32Array((levels.byteLength + scales.byteLength) / 4);
  interleave(words, wordsOf(levels), rows);
  interleave(new Uint16Array(words.buffer, levels.byteLength), scales, rows);
  return words;
}

function packAdapter(a: QuantisedMatrix, b: QuantisedMatrix, rank: number): Int32Array {
  const [aWords, bWords] = [padded(a, [rank, a.columns]), padded(b, [b.rows, rank])];
  const words = new Int32Array(aWords.length + bWords.length + rank + b.rows);
  interleave(words, aWords, rank);
  interleave(words.subarray(aWords.length), bWords, b.rows);
  const scales = new Float32Array(words.buffer, aWords.byteLength + bWords.byteLength);
  scales.set(a.scales);
  scales.set(b.scales, rank);
  return words;
}

/** Copies W + B A to the backend. */
export function uploadFourBit(
  ops: Pick<Ops, 'upload'>,
  stored: StoredFourBit,
  a: QuantisedMatrix,
  b: QuantisedMatrix,
): FourBitMatrix {
  const rank = ROW_BLOCK * Math.ceil(a.rows / ROW_BLOCK);
  const [baseWords, adapterWords] = [packBase(stored), packAdapter(a, b, rank)];
  const [base, adapter] = [ops.upload(baseWords), ops.upload(adapterWords)];
  release(baseWords);
  return { rows: stored.rows, columns: stored.columns, rank, base, adapter };
}
