/** Attune against its peers. */
import type { BackendName } from '../../models/ops/ops';
import { timed, type Spread } from '../../workers/diagnostics/speed/spread';
import { checkGaps, gapsBetween, type Gaps } from '../agreement';
import { interleave } from '../interleave';
import type { ProductName } from '../peers/onnx-export';
import type { Opening } from '../workers/runner';
import { withWorkers } from './workers';

const PEERS = ['onnxruntime', 'tfjs'] as const;
const RUNTIMES = ['attune', ...PEERS] as const;
export type RuntimeName = (typeof RUNTIMES)[number];

export interface Comparison {
  gaps: Partial<Record<RuntimeName, Gaps>>;
  turnMs: Record<RuntimeName, Spread>;
  stepMs: Record<RuntimeName, Spread>;
}

/** Its fastest way with int8 weights on each backend. */
const PRODUCT: Record<BackendName, ProductName> = { wasm: 'dynamic', webgpu: 'blocks' };

async function prepare(backend: BackendName, product = PRODUCT[backend]): Promise<Opening> {
  await withWorkers((start) => start('maker').make(product));
  return { backend, product };
}

/** Rejects unless the peers' outputs agree with Attune's. */
export async function compare(
  backend: BackendName,
  runs: number,
  product?: ProductName,
): Promise<Comparison> {
  const opening = await prepare(backend, product);
  return withWorkers(async (start) => {
    const runners = {
      attune: start('attune'),
      onnxruntime: start('onnxruntime'),
      tfjs: start('tfjs'),
    };
    for (const name of RUNTIMES) await runners[name].open(opening);

    const { feelings } = await runners.attune.outputs();
    const gaps: Comparison['gaps'] = {};
    for (const name of PEERS) {
      const outputs = await runners[name].outputs();
      const scores = await runners.attune.score(outputs.written.map(({ tokens }) => tokens));
      gaps[name] = checkGaps(name, gapsBetween(outputs, feelings, scores));
    }
    return {
      gaps,
      turnMs: await interleave(runs, RUNTIMES, (name) => runners[name].turnMs()),
      stepMs: await interleave(runs, RUNTIMES, (name) => runners[name].stepMs(1)),
    };
  });
}

/** From a new worker to the end of its first turn. The round that warms up fills the caches. */
export async function cachedStart(
  runs: number,
  product?: ProductName,
): Promise<Record<'attune' | 'onnxruntime', Spread>> {
  const opening = await prepare('wasm', product);
  return interleave(runs, ['attune', 'onnxruntime'], (name) =>
    withWorkers((start) => timed(() => start(name).start(opening))),
  );
}
