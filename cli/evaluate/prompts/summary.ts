/** A run's figures, and the table of them that the terminal and the page share. */
import { percent, type Row } from '../report';
import { VARIANT_NAMES, VARIANTS, type Measures, type Variant } from './measures';

export interface Figures {
  version: 1;
  endpoint: string;
  model: string;
  classifier: string;
  perplexityModel: string;
  conversations: number;
  leftOut: { safetyGate: number; unanswered: number };
  variants: Record<Variant, Measures>;
}

export const HEADER = [
  '',
  'Same label as A',
  'χ² against A',
  'Accuracy',
  'Precision',
  'Recall',
  'F1',
  'Perplexity',
];

function tested({ chiSquared }: Measures): string {
  if (!chiSquared) return 'too few';
  const { statistic, degrees, p } = chiSquared;
  const chance = p < 0.001 ? p.toExponential(1) : p.toFixed(3);
  return `${statistic.toFixed(1)}, ${degrees} df, p = ${chance}`;
}

export function rowsOf({ variants }: Figures): Row[] {
  return VARIANT_NAMES.map((variant) => {
    const own = variants[variant];
    const scores = [own.accuracy.share, own.precision, own.recall, own.f1];
    return [
      VARIANTS[variant],
      variant === 'a' ? '' : percent(own.sameAsA.share),
      variant === 'a' ? '' : tested(own),
      ...scores.map((score) => (variant === 'human' ? '' : percent(score))),
      own.perplexity.toFixed(1),
    ];
  });
}

export function scopeOf({ conversations, leftOut }: Figures): string {
  return `${conversations} conversations. Left out: ${leftOut.safetyGate} that the safety gate answered, and ${leftOut.unanswered} that the model did not.`;
}
