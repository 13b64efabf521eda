/** `attune evaluate replies`: how good the replies are. `docs/replies.md` gives the method. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { at } from '../../common/arrays';
import { InputError } from '../../common/errors';
import { sha256 } from '../../common/sha256';
import type { WeightSource } from '../../models/weights/load';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { openRuntime } from '../../api/folder';
import { parseJson } from '../lines';
import { readContexts } from './contexts';
import { measureOnCorpus, type CorpusFigures } from './corpus';
import { readRecords } from './data';
import { judgePairs, judgeSingly, judgeTone, levelled, type Ratings } from './judging';
import { distinct2, shareOf, type Share } from './metrics';
import {
  NOT_MEASURED,
  percent,
  withInterval,
  type EvaluateOptions,
  type Report,
  type Row,
} from './report';
import { talk, type Talks } from './talk';

const ED_CONTEXTS = 200;

interface Run extends Talks {
  stamp: string;
  corpus: CorpusFigures;
}

interface Judged extends Partial<Ratings> {
  overMoel?: Share | undefined;
  overRival?: Share | undefined;
  overHuman?: Share | undefined;
  steered?: Share | undefined;
}

/** A judging folder keeps its run, so that the verdicts are always of the replies that are counted. */
async function runOnce(source: WeightSource, options: EvaluateOptions): Promise<Run> {
  const { data, judging, limit } = options;
  const stamp = await sha256(JSON.stringify([source.manifest, limit]));
  const path = judging && join(judging, 'run.json');
  if (path && existsSync(path)) {
    const run = JSON.parse(await readFile(path, 'utf8')) as Run;
    if (run.stamp === stamp) return run;
    throw new InputError(`${path} is of other weights or another --limit. Use a new folder.`);
  }

  if (judging) await mkdir(judging, { recursive: true });
  const contexts = await readContexts(data, Math.min(ED_CONTEXTS, limit ?? Infinity));
  const runtime = openRuntime(source);
  const corpus = await runtime.run((models) => measureOnCorpus(models, options));
  const run = { stamp, corpus, ...(await talk(new Dialogue(runtime), contexts, limit)) };
  if (path) await writeFile(path, JSON.stringify(run));
  return run;
}

async function judgeAll(folder: string, { ed, long, steered }: Run): Promise<Judged> {
  const contested = [...ed, ...long.flatMap((turns) => turns.filter((_, i) => i % 4 === 3))];
  const contexts = contested.map(({ history }) => `${JSON.stringify({ history })}\n`);
  await writeFile(join(folder, 'contexts.jsonl'), contexts.join(''));
  const rival = existsSync(join(folder, 'rival.jsonl'))
    ? await readRecords(folder, 'rival.jsonl', (line) =>
        parseJson(line, z.object({ reply: z.string() })),
      )
    : undefined;
  if (rival && rival.length !== contested.length) {
    throw new InputError(
      `rival.jsonl has ${rival.length} replies for ${contested.length} contexts.`,
    );
  }

  const rated = [...ed, ...long.flatMap((turns) => turns.filter((_, i) => i % 2 === 0))];
  const foils = ed
    .filter((_, i) => i % 5 === 0)
    .map((row, i) => ({ ...row, reply: i % 4 < 2 ? row.human : (row.moel ?? row.human) }));
  const withMoel = ed.flatMap((row) => (row.moel === undefined ? [] : { ...row, other: row.moel }));
  return {
    overMoel: withMoel.length > 0 ? await judgePairs(folder, 'pairs-1', withMoel) : undefined,
    overHuman: await judgePairs(
      folder,
      'pairs-2',
      ed.map((row) => ({ ...row, other: row.human })),
    ),
    overRival:
      rival &&
      (await judgePairs(
        folder,
        'pairs-3',
        contested.map((row, i) => ({ ...row, other: at(rival, i).reply })),
      )),
    steered: await judgeTone(folder, steered),
    ...(await judgeSingly(folder, rated, foils)),
  };
}

export async function evaluateReplies(
  source: WeightSource,
  options: EvaluateOptions,
): Promise<Report> {
  const run = await runOnce(source, options);
  const judged = options.judging ? await judgeAll(options.judging, run) : {};
  const { ed, long, corpus } = run;
  const variety = (writer: 'reply' | 'moel' | 'human'): number | undefined => {
    const texts = ed.flatMap((row) => row[writer] ?? []);
    return texts.length > 0 ? distinct2(texts.map(levelled)) : undefined;
  };
  const figures = {
    judged,
    repeats: long.flatMap((turns) =>
      turns.filter(({ reply }, i) => turns.findIndex((t) => t.reply === reply) < i),
    ).length,
    atALoss: shareOf([...ed, ...long.flat()].map(({ atALoss }) => atALoss)),
    names: shareOf(run.names),
    distinct2: { attune: variety('reply'), moel: variety('moel'), people: variety('human') },
    corpus,
  };

  const { withMemory, without } = corpus.laterTurns;
  const rows: Row[] = [
    ["Preferred to MoEL's released reply", withInterval(judged.overMoel)],
    ['Preferred to the rival chat model', withInterval(judged.overRival)],
    ["Preferred to ED's human reply", withInterval(judged.overHuman)],
    ['Sensible and specific: first turns', withInterval(judged.firstTurns)],
    ['Sensible and specific: later turns', withInterval(judged.laterTurns)],
    ['Glad at bad news, or sorry at good', withInterval(judged.wrongTone)],
    ['Claims a life of its own', withInterval(judged.ownLife)],
    ['A good or a bad feeling sets the tone', withInterval(judged.steered)],
    ['The same reply twice in a conversation', `${figures.repeats} in ${long.flat().length} turns`],
    ['Every candidate dropped', withInterval(figures.atALoss)],
    ['Has a name given five turns earlier', withInterval(figures.names)],
    [
      'Perplexity on later turns: with memory / without',
      `${withMemory.toFixed(2)} / ${without.toFixed(2)}, ${percent(1 - withMemory / without)} lower`,
    ],
    ["Perplexity a word on the corpus's validation part", corpus.perplexity.toFixed(2)],
    [
      'Distinct-2: Attune / MoEL / people',
      Object.values(figures.distinct2)
        .map((share) => (share === undefined ? NOT_MEASURED : percent(share)))
        .join(' / '),
    ],
  ];
  return { figures, rows };
}
