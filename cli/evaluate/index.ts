/** `attune evaluate`: measures a weight folder through the product's own engine. */
import { InputError } from '../../common/errors';
import { openEngine, openMain, type Folders } from '../weights';
import { evaluateModels } from './models';
import { evaluatePaper } from './paper';
import { evaluatePrompts } from './prompts';
import { evaluateReplies } from './replies';
import { formatReport, type EvaluateOptions, type Report } from './report';
import { evaluateRequests } from './requests';
import { evaluateSafety } from './safety';

export type { EvaluateOptions };

export const SUITES = {
  models: evaluateModels,
  replies: evaluateReplies,
  safety: evaluateSafety,
  requests: evaluateRequests,
  prompts: evaluatePrompts,
};
export type Suite = keyof typeof SUITES;

/** The gate is the default reader's with either set. */
async function measure(suite: Suite, folders: Folders, options: EvaluateOptions): Promise<Report> {
  const { paper } = await openEngine(folders);
  if (!paper || suite === 'safety' || suite === 'requests')
    return SUITES[suite](await openMain(folders), options, folders);
  if (suite === 'models') return evaluatePaper(paper, options);
  throw new InputError("The paper's set takes only `evaluate models`, `safety` and `requests`.");
}

export async function evaluate(
  suite: Suite,
  folders: Folders,
  options: EvaluateOptions,
): Promise<void> {
  if (suite !== 'requests' && !options.data)
    throw new InputError(`\`evaluate ${suite}\` needs --data, the folder of the public data sets.`);
  if (options.remote && suite !== 'prompts')
    throw new InputError('Only `evaluate prompts` takes --endpoint.');
  const report = await measure(suite, folders, options);
  const { json, limit } = options;
  console.log(
    json
      ? JSON.stringify({ limit: limit ?? null, ...report.figures })
      : formatReport(report, limit),
  );
}
