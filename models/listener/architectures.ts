/** Every listener architecture. A new one is a file that exports an `Architecture`, and a line here. */
import * as z from 'zod/mini';
import type { Ops } from '../ops/ops';
import type { WeightSource } from '../weights/load';
import { decoder } from './decoder';
import { encoderDecoder } from './encoder-decoder';
import type { Listener } from './listener';

export interface Architecture<Entry> {
  /** Its entry in a manifest, whose `architecture` is its name below. */
  entry: z.ZodMiniType<Entry>;
  /** Other tasks may use the backend between its waits. After a failure it leaves nothing there. */
  load(ops: Ops, entry: Entry, source: WeightSource<unknown>): Promise<Listener>;
}

const ARCHITECTURES = {
  decoder,
  'encoder-decoder': encoderDecoder,
};

type Schema = (typeof ARCHITECTURES)[keyof typeof ARCHITECTURES]['entry'];
export type ListenerEntry = z.infer<Schema>;

/** The first release's folders name no architecture. */
export const listenerEntry = z.pipe(
  z.transform((entry) => ({ architecture: 'encoder-decoder', ...(entry as object) })),
  z.discriminatedUnion(
    'architecture',
    Object.values(ARCHITECTURES).map(({ entry }) => entry) as [Schema, ...Schema[]],
  ),
);

export function loadListener(
  ops: Ops,
  entry: ListenerEntry,
  source: WeightSource<unknown>,
): Promise<Listener> {
  const architecture = ARCHITECTURES[entry.architecture] as Architecture<ListenerEntry>;
  return architecture.load(ops, entry, source);
}
