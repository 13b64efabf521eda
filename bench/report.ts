/** The figures as they are read. */
import type { Spread } from '../workers/diagnostics/speed/spread';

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

/** As Markdown, for docs/speed.md. */
export function table(rows: Row[]): string {
  const all = [['', 'Measured'], ['---', '---'], ...rows];
  return all.map((row) => `| ${row.join(' | ')} |`).join('\n');
}
