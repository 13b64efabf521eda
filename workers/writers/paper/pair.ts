/** The paper's pair of models, which are fetched and loaded only when they are first needed. */
import { once } from '../../../common/once';
import type { Ops } from '../../../models/ops/ops';
import { EncoderDecoder } from '../../../models/listener/encoder-decoder/listener';
import type { Listener } from '../../../models/listener/listener';
import { Classifier } from '../../../models/paper/classifier';
import { lemmatising } from '../../../models/paper/lemmatiser';
import type { PaperManifest } from '../../../models/paper/manifest';
import { loadWeights, type Weights, type WeightSource } from '../../../models/weights/load';
import type { Runtime } from '../../weights/runtime';

export type PaperSource = WeightSource<PaperManifest>;

export interface Pair {
  classifier: Classifier;
  listener: Listener;
}

interface Fetched {
  manifest: PaperManifest;
  classifier: Weights;
  listener: Weights;
}

async function fetchPair(source: PaperSource): Promise<Fetched> {
  const { manifest } = source;
  const lemmas = await source.read(manifest.lemmas);
  async function lemmatised(model: PaperManifest['classifier' | 'listener']): Promise<Weights> {
    const weights = await loadWeights(source, model);
    const tokenizer = lemmatising(weights.tokenizer, lemmas, model.config.vocabulary);
    return { ...weights, tokenizer };
  }
  return {
    manifest,
    classifier: await lemmatised(manifest.classifier),
    listener: await lemmatised(manifest.listener),
  };
}

export class Paper {
  private readonly fetch = once(async () => fetchPair(await this.open()));
  /** Once it is here a task is queued at once, so that closing the runtime waits for it. */
  private fetched: Fetched | undefined;
  /** The runtime may move to another backend. */
  private readonly pairs = new WeakMap<Ops, Pair>();

  constructor(
    private readonly runtime: Runtime,
    private readonly open: () => PaperSource | Promise<PaperSource>,
  ) {}

  /** Runs a task of the runtime's. A download comes first, and holds up no other task. */
  async run<Result>(task: (pair: Pair) => Promise<Result>): Promise<Result> {
    const { manifest, ...weights } = (this.fetched ??= await this.fetch());
    return this.runtime.run(({ ops }) => {
      const pair = this.pairs.get(ops) ?? {
        classifier: new Classifier(ops, manifest.classifier.config, weights.classifier),
        listener: new EncoderDecoder(ops, manifest.listener, weights.listener),
      };
      this.pairs.set(ops, pair);
      return task(pair);
    });
  }

  async warmUp(): Promise<void> {
    await this.run(({ classifier }) => classifier.read('hello'));
  }
}
