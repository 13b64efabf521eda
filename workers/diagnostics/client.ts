/** The page's side of the diagnostics. Each backend gets a worker, which ends with its memory. */
import { proxy, wrap } from 'comlink';
import type { VariantChoices } from '../../models/ops/variants';
import type { BackendName } from '../wire';
import type { Speed } from './speed/turn';

export const RUNS = 5;

export interface Examination {
  backend: BackendName;
  /** The weight folder's address, ending in a slash. */
  weightsUrl: string;
  runs: number;
}

/** What is known of one backend so far. */
export interface Findings {
  /** As the browser names it. */
  adapter?: string;
  knownAnswers?: 'passed' | 'failed' | 'no-backend';
  /** The timed runs that are done. */
  done?: number;
  speed?: Speed;
  /** The kernels' variants that won, and were timed. */
  variants?: VariantChoices;
  threads?: number;
  /** Why it went no further. */
  problem?: string;
}

/** What the worker exposes. It tells of each finding as it comes, and gives the last. */
export type Examine = (
  examination: Examination,
  tell: (findings: Findings) => void | Promise<void>,
) => Promise<Findings>;

/** Resolves when there is a speed or a problem. An abort ends the worker at once, as a problem. */
export async function examine(
  backend: BackendName,
  signal: AbortSignal,
  onFindings: (findings: Findings) => void,
): Promise<void> {
  const worker = new Worker(new URL('../worker.ts', import.meta.url), {
    type: 'module',
    name: 'diagnostics',
  });
  const ended = new AbortController();
  let findings: Findings = {};
  const note = (news: Findings): void => {
    if (!ended.signal.aborted) onFindings((findings = { ...findings, ...news }));
  };
  const cutShort = new Promise<Findings>((resolve) => {
    const endWith = (problem: string) => () => {
      resolve({ problem });
    };
    signal.addEventListener('abort', endWith('The check was stopped.'), ended);
    worker.addEventListener('error', endWith('The worker that runs the check failed.'));
  });
  note({});
  const weightsUrl = new URL('weights/', document.baseURI).href;
  const examined = wrap<Examine>(worker)({ backend, weightsUrl, runs: RUNS }, proxy(note));
  note(await Promise.race([examined, cutShort]));
  ended.abort();
  worker.terminate();
}
