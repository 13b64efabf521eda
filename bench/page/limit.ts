/** Attune's decode step on the CPU, against the least time that the machine could take over it. */
import type { ListenerConfig } from '../../models/weights/manifest';
import type { Spread } from '../../workers/diagnostics/speed/spread';
import { TURN } from '../../workers/diagnostics/speed/turn';
import { interleave } from '../interleave';
import type { Rates } from '../workers/probe';
import { withWorkers } from './workers';

export interface StepLimit {
  stepMs: Spread;
  /** The longer of the times to read a step's bytes and to do its products. */
  leastMs: number;
  boundBy: 'memory' | 'multiplying';
  share: number;
}

export interface Limit extends Rates {
  oneRow: StepLimit;
  eightRows: StepLimit;
}

/** The weights are a byte each, and the memory's keys and values four. All rows share both. */
function workOfStep(config: ListenerConfig): { bytes: number; productsPerRow: number } {
  const { layers, width, heads, headWidth, feedForward, vocabulary, memoryTokens } = config;
  const inner = heads * headWidth;
  // Four matrices in self-attention and two in cross-attention, and three in the feed-forward.
  const weights = width * (layers * (6 * inner + 3 * feedForward) + vocabulary);
  const remembered = layers * memoryTokens * 2 * inner;
  return { bytes: weights + 4 * remembered, productsPerRow: weights + remembered };
}

export function limit(config: ListenerConfig, runs: number): Promise<Limit> {
  const { bytes, productsPerRow } = workOfStep(config);
  const rows = { oneRow: 1, eightRows: TURN.candidates };
  return withWorkers(async (start) => {
    const attune = start('attune');
    await attune.open({ backend: 'wasm' });
    const steps = await interleave(runs, ['oneRow', 'eightRows'], (name) =>
      attune.stepMs(rows[name]),
    );
    const rates = await start('probe').rates(bytes);
    const limitOf = (name: keyof typeof rows): StepLimit => {
      const reading = bytes / rates.bytesPerMs;
      const leastMs = Math.max(reading, (rows[name] * productsPerRow) / rates.productsPerMs);
      const boundBy = leastMs === reading ? 'memory' : 'multiplying';
      return { stepMs: steps[name], leastMs, boundBy, share: leastMs / steps[name].median };
    };
    return { ...rates, oneRow: limitOf('oneRow'), eightRows: limitOf('eightRows') };
  });
}
