/** What a whole file came to: how many rows were read, which are at risk, and their feelings. */
import { ranked } from '../../common/labels';
import type { Result } from './fields';

/** The rows at each level of risk are named by their lines, up to this many. */
const LINES_NAMED = 10;

export class Summary {
  rows = 0;
  private readonly statuses = { ok: 0, blank: 0, 'not English': 0, error: 0 };
  private readonly atRisk = { crisis: [] as number[], concern: [] as number[] };
  private readonly feelings: Record<string, number> = {};
  private unread = 0;

  /** `cells` are the results that `row` sums up. */
  add(line: number, row: Result, cells: Result[]): void {
    this.rows++;
    this.statuses[row.status]++;
    if (cells.some(({ status }) => status === 'error' || status === 'not English')) this.unread++;
    if (!row.reading) return;
    const [{ risk }, [feeling]] = [row.reading, ranked(row.reading.feelings)];
    if (risk !== 'none') this.atRisk[risk].push(line);
    this.feelings[feeling] = (this.feelings[feeling] ?? 0) + 1;
  }

  report(): string {
    const counted = (counts: [string, number][]): string =>
      counts.map(([name, count]) => `${count} ${name}`).join(', ');
    const risks = Object.entries(this.atRisk).map(([risk, lines]) => {
      const named = lines.slice(0, LINES_NAMED).join(', ') + (lines[LINES_NAMED] ? ', …' : '');
      const where = lines.length > 0 ? ` (line${lines.length > 1 ? 's' : ''} ${named})` : '';
      return `${lines.length} ${risk}${where}`;
    });
    if (this.unread > 0) risks.push(`${this.unread} with text that could not be checked`);
    return [
      `${this.rows} rows: ${counted(Object.entries(this.statuses))}`,
      `At risk: ${risks.join(', ')}`,
      `Feelings: ${counted(Object.entries(this.feelings).sort(([, a], [, b]) => b - a)) || 'none'}`,
    ].join('\n');
  }
}
