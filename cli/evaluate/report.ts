/** What a suite is asked and what it gives, and its figures as a Markdown table. */
import { at, range } from '../../common/arrays';
import type { Remote } from '../../common/remote/endpoint';
import type { Share } from './metrics';

export interface EvaluateOptions {
  data: string;
  corpus: string;
  judging?: string;
  beside?: string[];
  limit?: number;
  only?: 'reader' | 'listener';
  remote?: Remote | undefined;
  out: string;
  concurrency: number;
  dryRun: boolean;
  json: boolean;
}

export type Row = [measure: string, measured: string, ...beside: string[]];

export interface Report {
  figures: object;
  rows: Row[];
  header?: string[];
}

export const NOT_MEASURED = 'not measured';

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Such as "91.5% (86.8 to 94.6, n = 200)". */
export function withInterval(measured: Share | undefined): string {
  if (!measured) return NOT_MEASURED;
  const [low, high] = measured.interval.map((end) => (100 * end).toFixed(1));
  return `${percent(measured.share)} (${low ?? ''} to ${high ?? ''}, n = ${measured.count})`;
}

export function formatReport(report: Report, limit: number | undefined): string {
  const { header = ['', 'Measured', 'Beside'] } = report;
  const columns = range(Math.max(...report.rows.map((row) => row.length)));
  const rows = [header, ...report.rows].map((row) => columns.map((column) => row[column] ?? ''));
  const widths = columns.map((column) => Math.max(...rows.map((row) => at(row, column).length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(at(widths, column))).join(' | ')} |`;
  const lines = rows.map(line).toSpliced(1, 0, line(widths.map((width) => '-'.repeat(width))));
  if (limit) lines.push('', `On at most ${limit} examples of each set: a rough guide only.`);
  return lines.join('\n');
}
