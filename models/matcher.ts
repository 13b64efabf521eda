/** The matcher: a sentence encoder, by whose vectors a message is compared with a service's examples. */
import * as z from 'zod/mini';
import { meanRow } from '../common/arrays';
import type { Ops } from './ops/ops';
import { CLS, SEP } from './reader/context';
import { Encoder } from './reader/encoder';
import { stored } from './weights/files';
import type { Weights } from './weights/load';
import { MATCHER_FORMAT, parseAs, readerConfig, type ReaderConfig } from './weights/manifest';

/** Where it is, in a site's weight folder. */
export const MATCHER_FOLDER = 'matcher/';

const manifest = z.object({ ...stored, config: readerConfig });
export type MatcherManifest = z.infer<typeof manifest>;

export const parseMatcherManifest = (bytes: Uint8Array): MatcherManifest =>
  parseAs(MATCHER_FORMAT, manifest, bytes);

export class Matcher {
  private readonly encoder: Encoder;

  constructor(
    ops: Ops,
    private readonly config: ReaderConfig,
    private readonly weights: Weights,
  ) {
    this.encoder = new Encoder(ops, config, weights);
  }

  /** The mean of the tokens' states, in the text's first window. */
  async embed(text: string): Promise<Float32Array> {
    const tokens = this.weights.tokenizer.encode(text).slice(0, this.config.windowTokens - 2);
    const ids = [CLS, ...tokens, SEP];
    return meanRow(await this.encoder.states(ids), ids.length);
  }
}
