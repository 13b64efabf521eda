/** One attempt at one file of a weight folder. */
import { WeightsError } from '../../common/errors';
import type { Bytes } from '../../models/weights/load';

/** It fails when nothing has arrived for `stallMs`. `onBytes` is told the size of each piece as it arrives. */
export async function fetchBytes(
  url: string,
  stallMs: number,
  expectedBytes = 0,
  onBytes?: (count: number) => void,
): Promise<Bytes> {
  const name = url.slice(url.lastIndexOf('/') + 1);
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stillArriving = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      stall.abort();
    }, stallMs);
  };

  try {
    stillArriving();
    // The HTTP cache would hold a second copy, and could hand a bad one back on every retry.
    const response = await fetch(url, { cache: 'no-store', signal: stall.signal });
    if (!response.ok || !response.body) {
      throw new WeightsError(`The server answered ${response.status} for ${name}.`);
    }
    // Each piece is copied and dropped at once, so that it is garbage-collected while young.
    let [room, filled] = [new Uint8Array(expectedBytes), 0];
    const stream = response.body.getReader();
    for (let piece = await stream.read(); !piece.done; piece = await stream.read()) {
      stillArriving();
      if (filled + piece.value.length > room.length) {
        const larger = new Uint8Array(2 * (filled + piece.value.length));
        larger.set(room);
        room = larger;
      }
      room.set(piece.value, filled);
      filled += piece.value.length;
      onBytes?.(piece.value.length);
    }
    const bytes = room.subarray(0, filled);
    if (/^\s*<(!doctype|html|head|body)/i.test(new TextDecoder().decode(bytes.subarray(0, 99)))) {
      throw new WeightsError(
        `A web page came in place of ${name}. This network may want you to sign in, or the site may be missing the file.`,
      );
    }
    return bytes;
  } catch (error) {
    if (error instanceof WeightsError) throw error;
    const what = stall.signal.aborted ? 'stalled' : 'was cut off';
    throw new WeightsError(`The download ${what}. Check your connection.`, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}
