/** Times the kernels' variants once on a device, when the worker is idle, and keeps the winners. */
import { set, values } from 'idb-keyval';
import * as z from 'zod/mini';
import type { Ops } from '../../models/ops/ops';
import { timeVariants, tryTuning } from '../../models/ops/tuning';
import { keyValueStore } from '../memory/database';
import type { Runtime } from './runtime';

const VERSION = 1;
const inStore = keyValueStore('attune-timings', 'timings');

const record = z.object({
  version: z.literal(VERSION),
  device: z.string(),
  tuning: z.object({ one: z.string(), few: z.string(), many: z.string() }),
});

/** Another browser version, or another GPU, may have another winner. */
const deviceOf = (ops: Ops): string => `${navigator.userAgent} ${ops.device}`;

const tuned = new WeakSet<Ops>();

/** Takes up the winners of an earlier visit, if there are any. Storage holds up no other task. */
export async function restoreTuning(runtime: Runtime): Promise<void> {
  const kept = (await inStore(values<unknown>)) ?? [];
  await runtime.run(async ({ ops }) => {
    const tuning = kept
      .map((each) => record.safeParse(each).data)
      .find((each) => each?.device === deviceOf(ops))?.tuning;
    if (!tuning || tuned.has(ops)) return;
    if (!Object.values(tuning).every((variant) => ops.variants.includes(variant))) return;
    // The driver or the kernels may have changed since.
    if (await tryTuning(ops, tuning)) tuned.add(ops);
  });
}

/** Does nothing once the backend has its winners. They are stored only if `mayStore`. */
export function tuneOnce(runtime: Runtime, mayStore: boolean): Promise<void> {
  return runtime.run(async ({ ops }) => {
    if (tuned.has(ops)) return;
    tuned.add(ops);
    const tuning = await timeVariants(ops);
    await ops.tune(tuning);
    const winners = { version: VERSION, device: deviceOf(ops), tuning };
    if (mayStore) await inStore((store) => set(ops.backend, winners, store));
  });
}
