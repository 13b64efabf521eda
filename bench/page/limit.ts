/** Attune's decode step on the CPU, against the least time that the machine could take over it. */
import type { ListenerEntry } from '../../models/listener/architectures';
import type { Spread } from '../../workers/diagnostics/speed/spread';
import { MESSAGE_TOKENS } from '../../workers/diagnostics/speed/turn';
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
  segment: StepLimit;
}

/** What a step reads, which all rows share, and what it multiplies for each row. */
function workOfStep(entry: ListenerEntry): { bytes: number; productsPerRow: number } {
  const { layers, width, heads, headWidth, feedForward, vocabulary, memoryTokens } = entry.config;
  const inner = heads * headWidth;
  const attended = layers * memoryTokens * 2 * inner;
  if (entry.architecture === 'decoder') {
    // The base takes 4.5 bits a weight, the words 8, and the memory's keys and values 16.
    const keysValues = 2 * entry.config.keyValueHeads * headWidth;
    const base = layers * width * (2 * inner + keysValues + 3 * feedForward);
    const bytes = (base * 4.5) / 8 + width * vocabulary + 2 * layers * memoryTokens * keysValues;
    return { bytes, productsPerRow: base + width * vocabulary + attended };
  }
  // Four matrices in self-attention and two in cross-attention, and three in the feed-forward. The
  // weights are a byte each, and the memory's keys and values four.
  const weights = width * (layers * (6 * inner + 3 * feedForward) + vocabulary);
  return { bytes: weights + 4 * attended, productsPerRow: weights + attended };
}

export function limit(entry: ListenerEntry, runs: number): Promise<Limit> {
  const { bytes, productsPerRow } = workOfStep(entry);
  const rows = { oneRow: 1, eightRows: 8, segment: MESSAGE_TOKENS };
  // A segment needs no logits.
  const logits = entry.config.width * entry.config.vocabulary;
  return withWorkers(async (start) => {
    const attune = start('attune');
    await attune.open({ backend: 'wasm', threads: 1 });
    const steps = await interleave(runs, ['oneRow', 'eightRows', 'segment'], (name) =>
      name === 'segment' ? attune.segmentMs() : attune.stepMs(rows[name]),
    );
    const rates = await start('probe').rates(bytes);
    const limitOf = (name: keyof typeof rows): StepLimit => {
      const spared = name === 'segment' ? logits : 0;
      const reading = (bytes - spared) / rates.bytesPerMs;
      const leastMs = Math.max(
        reading,
        (rows[name] * (productsPerRow - spared)) / rates.productsPerMs,
      );
      const boundBy = leastMs === reading ? 'memory' : 'multiplying';
      return { stepMs: steps[name], leastMs, boundBy, share: leastMs / steps[name].median };
    };
    return {
      ...rates,
      oneRow: limitOf('oneRow'),
      eightRows: limitOf('eightRows'),
      segment: limitOf('segment'),
    };
  });
}
