/** The decoder-only Transformer-XL of `docs/listener.md`: a 4-bit base and a low-rank adapter. */
import type { Ops } from '../../ops/ops';
import { parseTokenizer } from '../../tokenizer';
import { hashOf, type WeightSource } from '../../weights/load';
import { TensorStream } from '../../weights/stream';
import { decoderEntry, type DecoderEntry } from './entry';
import { Decoder } from './listener';
import { loadParameters } from './parameters';

async function load(
  ops: Ops,
  entry: DecoderEntry,
  source: WeightSource<unknown>,
): Promise<Decoder> {
  await ops.prepareDecoder();
  const hash = await hashOf(entry);
  const tokenizer = parseTokenizer(await source.read(entry.tokenizer));
  const parameters = await loadParameters(
    ops,
    entry.config,
    new TensorStream(source, entry.shards),
  );
  return new Decoder(ops, entry, parameters, hash, tokenizer);
}

export const decoder = { entry: decoderEntry, load };
