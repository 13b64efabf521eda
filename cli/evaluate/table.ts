/** The figures as a Markdown table, beside their goals and other models' figures. */
import { at, range } from '../../models/arrays';
import type { ListenerFigures } from './listener';
import type { ReaderFigures } from './reader';

export interface Figures {
  /** The cap on each set, or null when all of it was used. */
  limit: number | null;
  reader?: ReaderFigures;
  listener?: ListenerFigures;
  /** Against the float models' figures in the manifest, which are for the whole sets. */
  lostToQuantisation: { macroF1?: number; perplexityShare?: number };
}

type Row = [measure: string, measured: string, goal: string, beside: string];

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function readerRows(reader: ReaderFigures): Row[] {
  return [
    [
      'GoEmotions macro-F1, thresholds from dev',
      reader.macroF1.toFixed(3),
      '0.50',
      'BERT-base 0.46',
    ],
    [
      'ED, first message alone: 32 labels / 8 groups',
      `${percent(reader.labelAccuracy)} / ${percent(reader.groupAccuracy)}`,
      '48% / 66%',
      'TF-IDF 40.3% / 58.7%; RoBERTa-base 50.3%',
    ],
    ['Neutral messages read as neutral', percent(reader.neutralAccuracy), '80%', ''],
    ["ED's first messages read as neutral", percent(reader.missedAsNeutral), '', ''],
  ];
}

function listenerRows(listener: ListenerFigures): Row[] {
  const [low, high] = listener.trueOverShuffled;
  return [
    [
      'Perplexity a word, predicted feeling',
      listener.perplexity.toFixed(2),
      '25 or less',
      'MoEL 38.4; Rashkin et al. 21.2',
    ],
    [
      'The same, true / shuffled feeling',
      `${listener.perplexityTrue.toFixed(2)} / ${listener.perplexityShuffled.toFixed(2)}`,
      'clearly lower',
      `95% interval of the ratio: ${low.toFixed(3)} to ${high.toFixed(3)}`,
    ],
  ];
}

export function formatTable({ limit, reader, listener, lostToQuantisation }: Figures): string {
  const { macroF1, perplexityShare } = lostToQuantisation;
  const lost = [macroF1?.toFixed(4), perplexityShare === undefined ? undefined : percent(perplexityShare)];
  const rows: Row[] = [
    ['', 'Measured', 'Goal', 'Beside'],
    ...(reader ? readerRows(reader) : []),
    ...(listener ? listenerRows(listener) : []),
    [
      'Lost to quantisation: F1 / perplexity',
      lost.map((figure) => figure ?? 'not measured').join(' / '),
      '0.005 / 2%',
      '',
    ],
  ];
  const widths = range(4).map((column) => Math.max(...rows.map((row) => at(row, column).length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(at(widths, column))).join(' | ')} |`;
  const lines = rows.map(line).toSpliced(1, 0, line(widths.map((width) => '-'.repeat(width))));
  if (limit !== null) lines.push('', `On at most ${limit} examples of each set: a rough guide only.`);
  return lines.join('\n');
}
