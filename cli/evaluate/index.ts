/** `attune evaluate`: measures a weight folder through the product's own engine. */
import { InputError } from '../../models/errors';
import type { WeightSource } from '../../models/weights/load';
import { evaluateModels } from './models';
import { evaluatePrompts } from './prompts';
import { evaluateReplies } from './replies';
import { formatReport, type EvaluateOptions } from './report';
import { evaluateSafety } from './safety';

export type { EvaluateOptions };

export const SUITES = {
  models: evaluateModels,
  replies: evaluateReplies,
  safety: evaluateSafety,
  prompts: evaluatePrompts,
};
export type Suite = keyof typeof SUITES;

export async function evaluate(
  suite: Suite,
  source: WeightSource,
  options: EvaluateOptions,
): Promise<void> {
  if (options.remote && suite !== 'prompts')
    throw new InputError('Only `evaluate prompts` takes --endpoint.');
  const report = await SUITES[suite](source, options);
  const { json, limit } = options;
  console.log(
    json
      ? JSON.stringify({ limit: limit ?? null, ...report.figures })
      : formatReport(report, limit),
  );
}
