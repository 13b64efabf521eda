/** The fields that are added to a row. */
import { EMOTIONS, likeliest, ranked, RISKS } from '../../common/labels';
import type { Classified } from '../../workers/dialogue/classify';
import { LABEL_SEPARATOR } from './own-gold';

/** Where a row's cells differ, it has the earliest of these. */
export const STATUSES = ['error', 'ok', 'not English', 'blank'] as const;

export interface Result {
  column?: string;
  status: (typeof STATUSES)[number];
  reading?: Classified | undefined;
}

export interface Shape {
  isJson: boolean;
  /** Whether the reader has the user's own labels. */
  hasLabels: boolean;
  columns: string[];
}

/** A field gives way to a column of the user's that has its name. */
export const freeName = (field: string, taken: string[]): string =>
  taken.includes(field) ? freeName(`attune_${field}`, taken) : field;

export const renamed = (fields: object, taken: string[]): object =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [freeName(name, taken), value]));

/** Several cells as one: the reading with the highest risk, and the first of those on a tie. */
export function overall(results: Result[]): Result {
  const rank = ({ reading }: Result): number => (reading ? RISKS.indexOf(reading.risk) : -1);
  const status = STATUSES.find((each) => results.some((result) => result.status === each));
  return { ...results.toSorted((a, b) => rank(b) - rank(a))[0], status: status ?? 'blank' };
}

const rounded = (probability: number): number => Number(probability.toFixed(3));

/** Every row of a table gets the same fields in the same order. JSON has every probability too. */
export function fieldsOf(results: Result[], shape: Shape): Record<string, unknown> {
  const { isJson, hasLabels, columns } = shape;
  const { status, reading, column } = overall(results);
  const { feelings, emotions, group, groups, risk, label, labels } = reading ?? {};
  const fields: Record<string, unknown> = {
    feeling: feelings ? ranked(feelings)[0] : null,
    probability: feelings ? rounded(Math.max(...Object.values(feelings))) : null,
    group: group ?? null,
    emotion: emotions ? likeliest(EMOTIONS, emotions) : null,
    risk: risk ?? null,
    status,
  };
  if (hasLabels) {
    const isJoined = Array.isArray(label) && !isJson;
    fields.label = isJoined ? label.join(`${LABEL_SEPARATOR} `) : (label ?? null);
    fields.label_probability = labels ? rounded(Math.max(...Object.values(labels))) : null;
  }
  if (columns.length > 1) {
    fields.column = reading ? column : null;
    for (const name of columns) {
      const own = overall(results.filter((result) => result.column === name));
      fields[`${name}_feeling`] = own.reading ? ranked(own.reading.feelings)[0] : null;
      fields[`${name}_risk`] = own.reading?.risk ?? null;
      fields[`${name}_status`] = own.status;
    }
  }
  return isJson ? { ...fields, feelings, emotions, groups, labels } : fields;
}
