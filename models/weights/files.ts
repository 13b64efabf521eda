/** What every model's entry in a manifest has: files, with their hashes. */
import * as z from 'zod/mini';

export const count = z.int().check(z.positive());

export const file = z.object({
  path: z.string().check(z.regex(/^(?:[\w-]+\/)+[\w-]+\.\w+$/)),
  bytes: count,
  sha256: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
});

export const stored = {
  tokenizer: file,
  shards: z.array(file),
  /** Test figures that training took before quantising. */
  unquantised: z._default(z.record(z.string(), z.number()), {}),
};

/** Those of every transformer. */
export const sizes = {
  vocabulary: count,
  width: count,
  heads: count,
  feedForward: count,
  layers: count,
  epsilon: z.number(),
};

export type WeightFile = z.infer<typeof file>;

export interface StoredModel {
  config: object;
  tokenizer: WeightFile;
  shards: WeightFile[];
}

export function filesOf(model: StoredModel): WeightFile[] {
  return [model.tokenizer, ...model.shards];
}
