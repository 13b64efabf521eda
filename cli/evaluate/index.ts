/** `attune evaluate`: measures a weight folder through the product's own engine. */
import type { WeightSource } from '../../models/weights/load';
import { openRuntime } from '../engine';
import { NEUTRAL_MESSAGES, readComments, readConversations, shuffled } from './data';
import { measureListener } from './listener';
import { measureReader } from './reader';
import { formatTable, type Figures } from './table';

export interface EvaluateOptions {
  data: string;
  limit?: number;
  only?: 'reader' | 'listener';
  json: boolean;
}

const SCORED_CONVERSATIONS = 500;

export async function evaluate(source: WeightSource, options: EvaluateOptions): Promise<void> {
  const { data, limit, only } = options;
  const conversations = shuffled(await readConversations(data), 0).slice(0, limit);
  const figures: Figures = { limit: limit ?? null, lostToQuantisation: {} };

  await openRuntime(source).run(async (models) => {
    if (only !== 'listener') {
      figures.reader = await measureReader(await models.reader(), {
        dev: (await readComments(data, 'dev')).slice(0, limit),
        test: (await readComments(data, 'test')).slice(0, limit),
        conversations,
        neutral: NEUTRAL_MESSAGES.slice(0, limit),
      });
      const before = source.manifest.reader.unquantised.macroF1;
      if (before && !limit) figures.lostToQuantisation.macroF1 = before - figures.reader.macroF1;
    }
    if (only !== 'reader') {
      const scored = conversations.slice(0, SCORED_CONVERSATIONS);
      figures.listener = await measureListener(await models.reader(), await models.listener(), scored);
      const before = source.manifest.listener.unquantised.perplexity;
      if (before && !limit) {
        figures.lostToQuantisation.perplexityShare = figures.listener.perplexity / before - 1;
      }
    }
  });

  console.log(options.json ? JSON.stringify(figures) : formatTable(figures));
}
