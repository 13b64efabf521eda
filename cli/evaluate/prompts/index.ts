/** `attune evaluate prompts`: Belkhir's (2023) experiment, on any OpenAI-compatible server. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../../common/errors';
import { byLabel } from '../../../common/labels';
import { hashOf, type WeightSource } from '../../../models/weights/load';
import { tunedForChat } from '../../../models/weights/manifest';
import { Dialogue } from '../../../workers/dialogue/dialogue';
import { openRuntime } from '../../../api/folder';
import { readConversations, shuffled } from '../data';
import { mapWithProgress } from '../../progress';
import type { EvaluateOptions, Report } from '../report';
import { askAll, stillToAsk } from './asking';
import { Ledger } from './ledger';
import { measure, VARIANT_NAMES } from './measures';
import { pageOf } from './page';
import { HEADER, rowsOf, scopeOf, type Figures } from './summary';
import { plan, trialOf } from './trials';

async function named({ manifest }: WeightSource, role: 'reader' | 'listener'): Promise<string> {
  const tuned = role === 'reader' ? tunedForChat(manifest) : undefined;
  return `Attune's ${tuned ? 'tuned ' : ''}${role} (${(await hashOf(tuned ?? manifest[role])).slice(0, 8)})`;
}

export async function evaluatePrompts(
  source: WeightSource,
  options: EvaluateOptions,
): Promise<Report> {
  const { remote, out } = options;
  if (!remote) throw new InputError('`evaluate prompts` needs --endpoint and --model.');
  const conversations = shuffled(await readConversations(options.data, 'test'), 0)
    .filter(({ utterances }) => utterances.length > 1)
    .slice(0, options.limit);
  const ledger = await Ledger.open(out);
  const runtime = openRuntime(source);
  const dialogue = new Dialogue(runtime);

  const read = await mapWithProgress('Reading', conversations, (each) =>
    plan(dialogue, each, remote),
  );
  const plans = read.filter((each) => each !== undefined);
  const all = plans.flatMap(({ requests }) => Object.values(requests));
  const requests = stillToAsk(all, ledger);
  console.error(
    `${requests.length} requests to make to ${remote.baseUrl}, of ${all.length} in all.`,
  );
  if (options.dryRun) {
    return {
      figures: { requests: requests.length },
      rows: [['Requests to make', `${requests.length}`]],
    };
  }
  await askAll(remote, requests, ledger, options.concurrency);

  const tried = await mapWithProgress('Scoring', plans, (each) => trialOf(runtime, each, ledger));
  const trials = tried.filter((each) => each !== undefined);
  if (trials.length === 0)
    throw new InputError(
      `No conversation was answered under every prompt. To ask afresh, use another --out.`,
    );
  const figures: Figures = {
    version: 1,
    endpoint: remote.baseUrl,
    model: remote.model,
    classifier: await named(source, 'reader'),
    perplexityModel: await named(source, 'listener'),
    conversations: trials.length,
    leftOut: { safetyGate: read.length - plans.length, unanswered: tried.length - trials.length },
    variants: byLabel(VARIANT_NAMES, (variant) => measure(trials, variant)),
  };
  await writeFile(join(out, 'report.json'), `${JSON.stringify(figures, null, 2)}\n`);
  await writeFile(join(out, 'report.html'), pageOf(figures, trials));
  console.error(`${scopeOf(figures)} The charts are in ${join(out, 'report.html')}.`);
  return { figures, header: HEADER, rows: rowsOf(figures) };
}
