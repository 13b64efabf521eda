/** Times the kernels' variants once on a device, when the worker is idle, and keeps the winners. */
import { set, values } from 'idb-keyval';
import * as z from 'zod/mini';
import type { Ops } from '../../models/ops/ops';
import { timeVariants, tryVariants } from '../../models/ops/timing';
import { TIMED_KERNELS } from '../../models/ops/variants';
import { keyValueStore } from '../key-value';
import type { Runtime } from './runtime';

const VERSION = 2;
const inStore = keyValueStore('attune-timings', 'timings');

const choice = z.object({ one: z.string(), few: z.string(), many: z.string() });
const record = z.object({
  version: z.literal(VERSION),
  device: z.string(),
  choices: z.record(z.enum(TIMED_KERNELS), choice),
});

/** Another browser version, or another GPU, may have another winner, and the decoder has more to time. */
const deviceOf = (ops: Ops): string =>
  [navigator.userAgent, ops.device, ops.isDecoderPrepared()].join();

const timed = new WeakSet<Ops>();

/** Takes up the winners of an earlier visit, if there are any. Storage holds up no other task. */
export async function restoreVariants(runtime: Runtime): Promise<void> {
  const kept = (await inStore(values<unknown>)) ?? [];
  await runtime.run(async ({ ops }) => {
    const choices = kept
      .map((each) => record.safeParse(each).data)
      .find((each) => each?.device === deviceOf(ops))?.choices;
    if (!choices || timed.has(ops)) return;
    // The driver or the kernels may have changed since.
    const areOffered = TIMED_KERNELS.every((kernel) =>
      Object.values(choices[kernel]).every((variant) => ops.variants[kernel].includes(variant)),
    );
    if (areOffered && (await tryVariants(ops, choices))) timed.add(ops);
  });
}

/** Does nothing once the backend has its winners. They are stored only if `mayStore`. */
export function timeKernelsOnce(runtime: Runtime, mayStore: boolean): Promise<void> {
  return runtime.run(async ({ ops }) => {
    if (timed.has(ops)) return;
    timed.add(ops);
    const choices = await timeVariants(ops);
    await ops.useVariants(choices);
    const winners = { version: VERSION, device: deviceOf(ops), choices };
    if (mayStore) await inStore((store) => set(ops.backend, winners, store));
  });
}
