/** Plain rounding to the base's number formats. It gives the trainer's bytes, as `docs/listener.md` has it. */
import { Float16Array } from '@petamoriken/float16';
import { GROUP } from '../../models/ops/four-bit';

/** The first number of the greatest magnitude, with its sign. */
function peakOf(values: Float32Array, start: number, end: number): number {
  let peak = 0;
  for (let index = start; index < end; index++) {
    const value = values[index] as number;
    if (Math.abs(value) > Math.abs(peak)) peak = value;
  }
  return peak;
}

const levelOf = (value: number, scale: number): number =>
  scale === 0 ? 0 : Math.floor(value / scale + 0.5);

const nibbleOf = (value: number, scale: number): number =>
  Math.max(-8, Math.min(7, levelOf(value, scale))) + 8;

/** The scales are the bits of 16-bit floats. */
export function toFourBits(values: Float32Array): { levels: Uint8Array; scales: Uint16Array } {
  const levels = new Uint8Array(values.length / 2);
  const bits = new Uint16Array(values.length / GROUP);
  const scales = new Float16Array(bits.buffer);
  for (let group = 0, to = 0; group < bits.length; group++) {
    const start = group * GROUP;
    scales[group] = peakOf(values, start, start + GROUP) / -8;
    const scale = scales[group] as number;
    // Not -0, which has other bytes.
    if (scale === 0) bits[group] = 0;
    for (let from = start; from < start + GROUP / 2; from++) {
      const [low, high] = [values[from] as number, values[from + GROUP / 2] as number];
      levels[to++] = nibbleOf(low, scale) | (nibbleOf(high, scale) << 4);
    }
  }
  return { levels, scales: bits };
}

export function toEightBits(
  values: Float32Array,
  columns: number,
): { levels: Int8Array; scales: Float32Array } {
  const scales = new Float32Array(values.length / columns).map(
    (_, row) => Math.abs(peakOf(values, row * columns, (row + 1) * columns)) / 127,
  );
  const levels = new Int8Array(values.length).map((_, index) =>
    levelOf(values[index] as number, scales[Math.floor(index / columns)] as number),
  );
  return { levels, scales };
}
