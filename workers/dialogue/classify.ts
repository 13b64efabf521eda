/** What is read in one text on its own. */
import { at } from '../../common/arrays';
import { InputError } from '../../common/errors';
import { labelled, likeliest, likeliestGroup, PAPER_GROUPS } from '../../common/labels';
import type { Reading } from '../../models/reader/reader';
import type { OwnLabels } from '../../models/weights/manifest';
import type * as Api from '../../types';
import type { Paper } from '../writers/paper/pair';
import { lengthProblem } from '../../common/conversation';
import type { Models, Runtime } from '../weights/runtime';
import { SHIPPED_PROTOCOL } from '../../safety/protocol';
import { riskOf, understand, type Sign } from '../../safety/understand';

export type Classified = Omit<Api.Classified, 'topic' | 'isReadable'>;

function ownFields({ names, multiple }: OwnLabels, shares: number[]): Partial<Classified> {
  const found = names
    .map((name, index) => ({ name, share: at(shares, index) }))
    .filter(({ share }) => (multiple ? share >= 0.5 : share > 0))
    .sort((a, b) => b.share - a.share)
    .map(({ name }) => name);
  return { labels: labelled(names, shares), label: multiple ? found : (found[0] ?? null) };
}

export async function signIn(models: Models, text: string, reading?: Reading): Promise<Sign> {
  const screening = await (await models.reader()).screen(text, { earlier: [] }, reading);
  return understand(text, screening, {}, SHIPPED_PROTOCOL);
}

async function readWith(models: Models, text: string): Promise<[Classified, Sign['topic']]> {
  const { tunedReader } = models.manifest;
  const reading = await (await models.reader()).read(text);
  const sign = await signIn(models, text, reading);
  const [risk, { topic }] = [riskOf(sign), sign];
  const { feelings, emotions, labels } = await models.tune(text, reading, tunedReader);
  const own = tunedReader?.labels && ownFields(tunedReader.labels, labels);
  return [{ feelings, group: likeliestGroup(feelings), emotions, risk, ...own }, topic];
}

export async function classifyText(
  runtime: Runtime,
  text: string,
  paper?: Paper,
): Promise<[Classified, Sign['topic']]> {
  const problem = lengthProblem(text);
  if (problem) throw new InputError(problem);
  // Both tasks are queued at once, so that closing the runtime waits for both.
  const [[classified, topic], groups] = await Promise.all([
    runtime.run((models) => readWith(models, text)),
    paper?.run(({ classifier }) => classifier.read(text)),
  ]);
  const byPaper = groups && { group: likeliest(PAPER_GROUPS, groups), groups };
  return [{ ...classified, ...byPaper }, topic];
}
