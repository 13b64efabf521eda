/** Scores a tuned reader against the labels that it was taught. */
import type { OwnLabels } from '../../models/weights/manifest';
import type { Classified } from '../../workers/dialogue/classify';
import { mean } from '../evaluate/metrics';
import { percent } from '../evaluate/report';
import { isNamed } from './columns';

/** Parts several labels in one cell. */
export const LABEL_SEPARATOR = ';';

interface Tally {
  truths: number;
  givens: number;
  both: number;
}

const f1Of = ({ truths, givens, both }: Tally): number => (2 * both) / (truths + givens);

export class OwnGold {
  scored = 0;
  private right = 0;
  private unknown = 0;
  private readonly tallies = new Map<string, Tally>();

  constructor(private readonly own: OwnLabels) {}

  /** Where a text can have several labels, a blank cell says that it has none. */
  add(gold: string, { label }: Classified): void {
    if (gold.trim() === '' && !this.own.multiple) return;
    const truths = this.namesIn(gold);
    if (!truths) {
      this.unknown++;
      return;
    }
    const givens = [label ?? []].flat();
    const names = new Set([...truths, ...givens]);
    for (const name of names) {
      const tally = this.tallies.get(name) ?? { truths: 0, givens: 0, both: 0 };
      const [isTrue, isGiven] = [truths.has(name), givens.includes(name)];
      tally.truths += Number(isTrue);
      tally.givens += Number(isGiven);
      tally.both += Number(isTrue && isGiven);
      this.tallies.set(name, tally);
    }
    this.scored++;
    if (names.size === truths.size && names.size === givens.length) this.right++;
  }

  /** Whether any row has had one of these labels as its own. */
  get isUsed(): boolean {
    return [...this.tallies.values()].some(({ truths }) => truths > 0);
  }

  report(): string {
    const tallies = [...this.tallies].sort(([, a], [, b]) => b.truths - a.truths);
    const macroF1 = mean(tallies.map(([, tally]) => f1Of(tally)));
    return [
      `Against your labels, as the reader's own: ${this.own.multiple ? 'exact matches' : 'accuracy'} ${percent(this.right / this.scored)} and macro-F1 ${macroF1.toFixed(3)}, on ${this.scored} rows.`,
      ...tallies.map(
        ([name, tally]) =>
          `  ${name} (${tally.truths}): given ${tally.givens}, rightly ${tally.both}, F1 ${f1Of(tally).toFixed(3)}`,
      ),
      ...(this.unknown > 0
        ? [`${this.unknown} rows had a label that the reader was not taught, and are not scored.`]
        : []),
    ].join('\n');
  }

  /** Gives nothing if the cell has a label that the reader lacks. */
  private namesIn(cell: string): Set<string> | undefined {
    const { names, multiple } = this.own;
    const find = (text: string): string | undefined =>
      names.find((name) => name === text) ?? names.find((name) => isNamed(name, text));
    const parts = multiple && !find(cell) ? cell.split(LABEL_SEPARATOR) : [cell];
    const found = parts.flatMap((part) => part.trim() || []).map(find);
    return found.every((name) => name !== undefined) ? new Set(found) : undefined;
  }
}
