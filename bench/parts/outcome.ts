/** What a part of the benchmark is given, and what it gives. */
import type { Manifest } from '../../models/weights/manifest';
import type { Spread } from '../../workers/diagnostics/speed/spread';
import type { Row } from '../report';
import type { Stage } from '../stage';

export interface Setup {
  stage: Stage;
  manifest: Manifest;
  runs: number;
  turns: number;
}

export interface Outcome {
  figures: object;
  rows: Row[];
}

/** A part that starts a worker for each run takes fewer. */
export const fewer = (runs: number): number => Math.ceil(runs / 2);

/** The medians as plain numbers under `name`, and their spreads beside them. */
export function withSpread(name: string, spreads: Record<string, Spread>): object {
  const medians = Object.entries(spreads).map(([key, { median }]) => [key, median] as const);
  return { [name]: Object.fromEntries(medians), [`${name}Spread`]: spreads };
}

export const unmeasured = (key: string, measure: string, reason: string): Outcome => ({
  figures: { [key]: { unmeasured: reason } },
  rows: [[measure, `Unmeasured. ${reason}`]],
});
