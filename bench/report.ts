/** The figures as they are read. */
import type { Spread } from '../workers/speed/spread';

export type Row = [measure: string, measured: string];

/** To three digits. */
export const figure = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** The median, then the quartiles. */
export const milliseconds = ({ median, low, high }: Spread): string =>
  `${figure(median)} ms (${figure(low)} to ${figure(high)})`;

export const megabytes = (bytes: number): string => `${figure(bytes / 1e6)} MB`;

export const signedPercent = (ratio: number): string =>
  (ratio - 1).toLocaleString('en', { style: 'percent', signDisplay: 'exceptZero' });

/** As Markdown. */
export function table(rows: Row[]): string {
  const width = Math.max(...rows.map(([measure]) => measure.length));
  const all: Row[] = [['', 'Measured: median (quartiles)'], ['-'.repeat(width), '---'], ...rows];
  return all.map(([measure, measured]) => `| ${measure.padEnd(width)} | ${measured} |`).join('\n');
}
