/** The decoder's entry in a manifest. `docs/listener.md` describes it. */
import * as z from 'zod/mini';
import { MAX_QUERY } from '../../ops/decoder-ops';
import { GROUP, MAX_RANK } from '../../ops/four-bit';
import { MAX_KEYS } from '../../ops/ops';
import { count, file, sizes, stored } from '../../weights/files';
import { samplingSettings, tokenId } from '../listener';

const multipleOf = (step: number): typeof count => count.check(z.multipleOf(step));

/** The checks are the kernels' limits. */
const config = z
  .object({
    ...sizes,
    width: multipleOf(GROUP),
    feedForward: multipleOf(GROUP),
    keyValueHeads: count,
    headWidth: multipleOf(16),
    rotaryBase: z.number().check(z.positive()),
    rank: count.check(z.lte(MAX_RANK)),
    sinusoidWidth: multipleOf(8),
    memoryTokens: count,
    segmentTokens: count,
    /** The most that the pinned segment holds, its first token included. */
    pinnedTokens: count,
  })
  .check(
    z.refine((c) => c.heads % c.keyValueHeads === 0 && (c.heads * c.headWidth) % GROUP === 0, {
      path: ['heads'],
    }),
    z.refine((c) => c.headWidth + c.sinusoidWidth <= MAX_QUERY, { path: ['headWidth'] }),
    z.refine((c) => c.pinnedTokens + c.memoryTokens + c.segmentTokens <= MAX_KEYS, {
      path: ['memoryTokens'],
    }),
  );

const listed = z
  .object({
    architecture: z.literal('decoder'),
    config,
    tokens: z.object({
      /** Opens the pinned segment. */
      first: tokenId,
      /** Opens a message of the person's. */
      start: tokenId,
      end: tokenId,
      /** Opens a reply, and closes a note. */
      newline: tokenId,
      special: count,
    }),
    sampling: samplingSettings,
    tokenizer: file,
    base: z.array(file),
    adapter: z.array(file),
    unquantised: stored.unquantised,
  })
  .check(
    z.refine(({ sampling, config }) => sampling.maxTokens < config.segmentTokens, {
      path: ['sampling', 'maxTokens'],
    }),
    z.refine(({ tokens, config }) => Object.values(tokens).every((id) => id < config.vocabulary), {
      path: ['tokens'],
    }),
  );

/** The adapter is read first, so that each of the base's matrices can be packed as it comes. */
export const decoderEntry = z.pipe(
  listed,
  z.transform((entry) => ({ ...entry, shards: [...entry.adapter, ...entry.base] })),
);

/** What a rounded base is made from. */
const source = z.object({
  name: z.string(),
  revision: z.string(),
  file: z.object({ path: z.string(), bytes: count }),
  rows: file,
  balance: z.optional(file),
  shardBytes: count,
  wordRows: count,
});

/** A decoder whose base doesn't ship, and is made from the publisher's file. */
export const largeEntry = z.intersection(decoderEntry, z.object({ source }));

export type LargeEntry = z.infer<typeof largeEntry>;
export type DecoderEntry = z.infer<typeof decoderEntry>;
export type DecoderConfig = z.infer<typeof config>;
