/** How many candidates a device has time for, from how long its steps have taken. */
import {
  MAX_CANDIDATES,
  type Listener,
  type WriteSettings,
} from '../../../models/listener/listener';
import type { Memory } from '../../../models/listener/segments';

/** With a seed the device's speed must not change the reply. */
export const SEEDED_CANDIDATES = 4;

/** A first sentence of some 14 tokens is then ready within a second. */
const STEP_BUDGET_MS = 65;
const SPARE_BELOW = 0.75;
const PROBE = { candidates: 2, minTokens: 4, maxTokens: 4, temperature: 1, minP: 1, seed: 0 };

export class Pace {
  candidates = PROBE.candidates;
  /** The last that was measured, as it would be with `candidates`. */
  stepMs: number | undefined;

  /**
   * A step takes a fixed time, and more for each candidate. So scaling the count by the time to spare
   * never overshoots. It can stop short, so one more is tried where a good part of the time is spare.
   */
  record(candidates: number, stepMs: number): void {
    const affordable = Math.floor((candidates * STEP_BUDGET_MS) / stepMs);
    const least = stepMs < SPARE_BELOW * STEP_BUDGET_MS ? candidates + 1 : 1;
    this.candidates = Math.min(MAX_CANDIDATES, Math.max(least, affordable));
    this.stepMs = stepMs;
  }
}

/** A listener is on one backend, so each has its own. */
const paces = new WeakMap<Listener, Pace>();

/** The first call for a listener times a few of its steps. */
export async function paceOf(listener: Listener, memory: Memory): Promise<Pace> {
  const pace = paces.get(listener) ?? new Pace();
  paces.set(listener, pace);
  if (pace.stepMs === undefined) {
    const start = performance.now();
    const steps = listener.write(memory, PROBE satisfies WriteSettings);
    while (!(await steps.next()).done);
    pace.record(PROBE.candidates, (performance.now() - start) / PROBE.maxTokens);
  }
  return pace;
}
