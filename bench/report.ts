/** The figures as they are read. */
import type { Spread } from '../workers/diagnostics/speed/spread';

export type Row = [measure: string, measured: string];

/** By the start of a row's name. */
const GOALS = Object.entries({
  'CPU, a turn': '2× onnxruntime-web, 3× TensorFlow.js',
  'CPU, one row': '3× onnxruntime-web',
  'Hardware GPU, a turn': '2× onnxruntime-web, 5× TensorFlow.js',
  'GPU work': '70 dispatches in one pass; nothing made; one readback in 8 tokens',
  Turn: 'within 10%',
  Resuming: '5×',
  'Peak memory': '3× the weights',
  'Cached start': '2× onnxruntime-web',
  'Longest main-thread task': '50 ms',
});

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
  const cells = rows.map(([measure, measured]) => [
    measure,
    GOALS.find(([start]) => measure.startsWith(start))?.[1] ?? '',
    measured,
  ]);
  const all = [['', 'Goal', 'Measured'], ['---', '---', '---'], ...cells];
  return all.map((row) => `| ${row.join(' | ')} |`).join('\n');
}
