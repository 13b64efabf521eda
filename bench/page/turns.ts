/** Times Attune's turns, and its start. */
import type { BackendName } from '../../models/ops/ops';
import { timed, type Spread } from '../../workers/diagnostics/speed/spread';
import { interleave } from '../interleave';
import { withWorkers } from './workers';

const RUNTIMES = ['attune'] as const;
type Spreads = Record<(typeof RUNTIMES)[number], Spread>;

export function turns(
  backend: BackendName,
  runs: number,
): Promise<{ turnMs: Spreads; stepMs: Spreads }> {
  return withWorkers(async (start) => {
    const runners = { attune: start('attune') };
    for (const name of RUNTIMES) await runners[name].open({ backend });
    return {
      turnMs: await interleave(runs, RUNTIMES, (name) => runners[name].turnMs()),
      stepMs: await interleave(runs, RUNTIMES, (name) => runners[name].stepMs(1)),
    };
  });
}

/** From a new worker to the end of its first turn. The round that warms up fills the caches. */
export function cachedStart(runs: number): Promise<Spreads> {
  return interleave(runs, RUNTIMES, (name) =>
    withWorkers((start) => timed(() => start(name).start({ backend: 'wasm' }))),
  );
}
