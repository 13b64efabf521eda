/**
 * Frees an array's whole buffer now, which empties it. The collector lets a hundred megabytes of dead
 * buffers pile up first. Where `transfer` is missing, as under Node 20, it is left to the collector.
 */
export function release({ buffer }: ArrayBufferView): void {
  (buffer as { transfer?: (length: number) => unknown }).transfer?.(0);
}
