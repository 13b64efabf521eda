/** The publisher's safetensors file, read a tensor at a time from a server or from the disk. */
import { openAsBlob } from 'node:fs';
import pRetry from 'p-retry';
import { messageOf, WeightsError } from '../../common/errors';
import { headerIn, headerLength, LENGTH_BYTES } from '../../models/weights/safetensors';

type ReadRange = (start: number, end: number) => Promise<Uint8Array>;

/** No more than this is lost when a connection breaks. */
const REQUEST_BYTES = 16_000_000;
const REQUEST_MS = 300_000;
const RETRYING = { retries: 4, minTimeout: 500 };

const refusal = (from: string, bytes: number, found: unknown): WeightsError =>
  new WeightsError(
    `${from} is not the publisher's file: it has ${String(found)} bytes in place of ${bytes}.`,
  );

function overHttp(url: string, bytes: number): ReadRange {
  const request: ReadRange = async (start, end) => {
    const response = await fetch(url, {
      headers: { range: `bytes=${start}-${end - 1}` },
      signal: AbortSignal.timeout(REQUEST_MS),
    });
    const { status, headers } = response;
    const total = headers.get('content-range')?.split('/')[1];
    if (status === 206 && Number(total) === bytes)
      return new Uint8Array(await response.arrayBuffer());
    await response.body?.cancel();
    if (status === 206) throw refusal(url, bytes, total);
    if (status === 429 || status >= 500) throw new Error(`the server answered ${status}`);
    throw new WeightsError(
      `${url} answered ${status} to a request for part of the file. Download it, and give its path to "attune make-large --from".`,
    );
  };
  const shouldRetry = ({ error }: { error: Error }): boolean => !(error instanceof WeightsError);
  return (start, end) => pRetry(() => request(start, end), { ...RETRYING, shouldRetry });
}

async function fromDisk(path: string, bytes: number): Promise<ReadRange> {
  const file = await openAsBlob(path);
  if (file.size !== bytes) throw refusal(path, bytes, file.size);
  return async (start, end) => new Uint8Array(await file.slice(start, end).arrayBuffer());
}

/** Gives the named tensors as floats, end to end. */
export type Backbone = (...names: string[]) => Promise<Float32Array>;

/** `from` is an address or a path. */
export async function openBackbone(from: string, bytes: number): Promise<Backbone> {
  const fail = (error: unknown): never => {
    if (error instanceof WeightsError) throw error;
    throw new WeightsError(`Can't read ${from}: ${messageOf(error)}. What was made is kept.`);
  };
  const range = /^https?:/.test(from)
    ? overHttp(from, bytes)
    : await fromDisk(from, bytes).catch(fail);
  async function read(start: number, end: number): Promise<Uint8Array> {
    const whole = new Uint8Array(end - start);
    for (let at = start; at < end; at += REQUEST_BYTES)
      whole.set(await range(at, Math.min(end, at + REQUEST_BYTES)).catch(fail), at - start);
    return whole;
  }

  const dataStart = LENGTH_BYTES + headerLength(await read(0, LENGTH_BYTES));
  if (dataStart > Math.min(bytes, REQUEST_BYTES))
    throw new WeightsError(`${from} is not a safetensors file.`);
  const header = await read(LENGTH_BYTES, dataStart).then(headerIn).catch(fail);

  return async (...names) => {
    const ranges = names.map((name) => {
      const entry = header.get(`model.${name}.weight`);
      if (entry?.dtype === 'BF16') return entry.data_offsets;
      throw new WeightsError(`${from} has no ${name} in bfloat16.`);
    });
    const words = new Uint32Array(ranges.reduce((sum, [start, end]) => sum + (end - start) / 2, 0));
    let to = 0;
    // A bfloat16 is the upper half of a float32.
    for (const [start, end] of ranges)
      for (const half of new Uint16Array((await read(dataStart + start, dataStart + end)).buffer))
        words[to++] = half << 16;
    return new Float32Array(words.buffer);
  };
}
