/** The page's side of the diagnostics. Each backend gets a worker, which ends with its memory. */
import type { Tuning } from '../../models/ops/ops';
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
  tuning?: Tuning;
  /** Why it went no further. */
  problem?: string;
}

/** Resolves when there is a speed or a problem. An abort ends the worker at once, as a problem. */
export function examine(
  backend: BackendName,
  signal: AbortSignal,
  onFindings: (findings: Findings) => void,
): Promise<void> {
  const worker = new Worker(new URL('./diagnostics.ts', import.meta.url), { type: 'module' });
  let findings: Findings = {};
  return new Promise((resolve) => {
    function note(news: Findings): void {
      onFindings((findings = { ...findings, ...news }));
      if (!news.speed && news.problem === undefined) return;
      signal.removeEventListener('abort', stop);
      worker.terminate();
      resolve();
    }
    function stop(): void {
      note({ problem: 'The check was stopped.' });
    }
    signal.addEventListener('abort', stop);
    worker.onmessage = ({ data }: MessageEvent<Findings>) => {
      note(data);
    };
    worker.onerror = () => {
      note({ problem: 'The worker that runs the check failed.' });
    };
    note({});
    const weightsUrl = new URL('weights/', document.baseURI).href;
    worker.postMessage({ backend, weightsUrl, runs: RUNS } satisfies Examination);
  });
}
