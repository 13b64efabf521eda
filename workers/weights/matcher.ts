/** The matcher on a runtime's backend. It is fetched when it is first needed, outside the runtime's queue. */
import { once } from '../../common/once';
import { Matcher, type MatcherManifest } from '../../models/matcher';
import type { Ops } from '../../models/ops/ops';
import { loadWeights, type WeightSource } from '../../models/weights/load';
import type { Runtime } from './runtime';

export type MatcherSource = WeightSource<MatcherManifest>;
export type Embed = (text: string) => Promise<Float32Array>;

export function embedOn(runtime: Runtime, open: () => Promise<MatcherSource>): Embed {
  const fetch = once(async () => {
    const source = await open();
    return { ...source.manifest, weights: await loadWeights(source, source.manifest) };
  });
  /** The runtime may move to another backend. */
  const matchers = new WeakMap<Ops, Matcher>();
  return async (text) => {
    const { config, weights } = await fetch();
    return runtime.run(({ ops }) => {
      const matcher = matchers.get(ops) ?? new Matcher(ops, config, weights);
      matchers.set(ops, matcher);
      return matcher.embed(text);
    });
  };
}
