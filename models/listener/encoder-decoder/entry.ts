/** The encoder-decoder's entry in a manifest. */
import * as z from 'zod/mini';
import { count, sizes, stored } from '../../weights/files';
import { samplingSettings, tokenId } from '../listener';

const config = z.object({
  ...sizes,
  headWidth: count,
  maxDistance: count,
  maxAge: count,
  sinusoidWidth: count,
  memoryTokens: count,
  segmentTokens: count,
  /** Leaves word + feeling at mean 0 and deviation 1, as the paper does, and not at the word's own. */
  plainNorm: z.optional(z.boolean()),
});

/** The ids in a folder that lists none. The paper's classifier shares the tokenizer. */
export const T5_TOKENS = { start: 0, end: 1, special: 3 };

export const encoderDecoderEntry = z.object({
  ...stored,
  config,
  tokens: z._default(z.object({ start: tokenId, end: tokenId, special: count }), T5_TOKENS),
  sampling: z._default(samplingSettings, {
    temperatures: [0.4, 0.8],
    minP: 0.15,
    noRepeat: 5,
    minTokens: 6,
    maxTokens: 44,
  }),
});

export type EncoderDecoderEntry = z.infer<typeof encoderDecoderEntry>;
export type EncoderDecoderConfig = z.infer<typeof config>;
