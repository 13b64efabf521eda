/** Goel et al.'s Transformer-XL encoder-decoder, converted from T5. */
import * as z from 'zod/mini';
import type { Ops } from '../../ops/ops';
import { withWeights, type WeightSource } from '../../weights/load';
import { encoderDecoderEntry, type EncoderDecoderEntry } from './entry';
import { EncoderDecoder } from './listener';

export const encoderDecoder = {
  entry: z.extend(encoderDecoderEntry, { architecture: z.literal('encoder-decoder') }),
  load: (ops: Ops, entry: EncoderDecoderEntry, source: WeightSource<unknown>) =>
    withWeights(source, entry, (weights) => new EncoderDecoder(ops, entry, weights)),
};
