/** The diagnostics as plain text. It is made from the device and the findings, and nothing stored. */
import { version } from '../../package.json';
import type { Findings } from '../../workers/diagnostics/client';
import type { BackendName } from '../../workers/wire';
import { BACKEND_NAMES } from './backend-names';

export type AllFindings = Partial<Record<BackendName, Findings>>;

type Spread = NonNullable<Findings['speed']>['turnMs'];

function timing({ median, low, high, runs }: Spread): string {
  const ms = (value: number): string => value.toFixed(median < 100 ? 1 : 0);
  return `${ms(median)} ms (median of ${runs}, quartiles ${ms(low)} to ${ms(high)})`;
}

function linesOf({
  adapter,
  knownAnswers,
  speed,
  variants,
  threads = 1,
  problem,
}: Findings): string[] {
  if (knownAnswers === 'no-backend') return [`Not available. ${problem ?? ''}`];
  return [
    adapter && `Adapter: ${adapter}`,
    knownAnswers && `Known answers: ${knownAnswers}`,
    speed && `A turn: ${timing(speed.turnMs)}`,
    speed && `One row's decode step: ${timing(speed.stepMs)}`,
    variants && `Kernels for one row, a few and many: ${Object.values(variants.linear).join(', ')}`,
    variants && `The same at 4 bits: ${Object.values(variants.linear4).join(', ')}`,
    threads > 1 ? `Threads for the decoder: ${threads}` : undefined,
    problem && `Not timed. ${problem}`,
  ].filter((line) => line !== undefined);
}

export function reportOf(all: AllFindings, inUse: BackendName | undefined): string {
  const device = [
    `Attune ${version}`,
    `Browser: ${navigator.userAgent}`,
    `Processor threads: ${navigator.hardwareConcurrency}`,
    `The chat runs on: ${inUse ? BACKEND_NAMES[inUse] : 'nothing yet'}`,
  ];
  const backends = Object.entries(all).map(([backend, findings]) => [
    BACKEND_NAMES[backend as BackendName],
    ...linesOf(findings),
  ]);
  return [device, ...backends].map((lines) => lines.join('\n')).join('\n\n');
}
