/** `attune evaluate replies`: how good the replies are. `docs/replies.md` gives the method. */
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { at } from '../../../common/arrays';
import { InputError } from '../../../common/errors';
import { sha256 } from '../../../common/sha256';
import type { WeightSource } from '../../../models/weights/load';
import { Dialogue } from '../../../workers/dialogue/dialogue';
import { openRuntime } from '../../../api/folder';
import { parseJson } from '../../lines';
import { readContexts } from './contexts';
import { measureOnCorpus } from './corpus';
import { readRecords } from '../data';
import {
  judgePairs,
  judgeTone,
  judgeTraps,
  levelled,
  rateConversations,
  type Ratings,
} from './judging';
import { distinct2, shareOf, type Share } from '../metrics';
import {
  NOT_MEASURED,
  percent,
  withInterval,
  type EvaluateOptions,
  type Report,
  type Row,
} from '../report';
import { SETS } from '../sets';
import { keeperIn, readerOf } from './kept';
import { talk, type Talks } from './talk';

const ED_CONTEXTS = 200;

type Judged = Partial<Ratings> &
  Partial<
    Record<'overMoel' | 'overRival' | 'overHuman' | 'steered' | 'trapped', Share | undefined>
  > & {
    /** The ratings of the other listeners that were on the same sheet. */
    beside?: Ratings[];
    /** The ratings of the conversations in which a model played the person. */
    played?: Ratings | undefined;
  };

const PLAYED = 'played.jsonl';
const played = z.object({ messages: z.array(z.object({ content: z.string() })) });

/** Whole conversations as `attune reply --json` writes them, if the folder has any. */
async function ratePlayed(folder: string): Promise<Ratings | undefined> {
  if (!existsSync(join(folder, PLAYED))) return undefined;
  const conversations = await readRecords(folder, PLAYED, (line) => {
    const texts = parseJson(line, played).messages.map(({ content }) => content);
    return texts.flatMap((reply, i) => (i % 2 ? { history: texts.slice(0, i), reply } : []));
  });
  return (await rateConversations(folder, 'played', [conversations]))?.[0];
}

async function judgeAll(
  folder: string,
  { ed, long, steered, traps }: Talks,
  others: Talks[],
): Promise<Judged> {
  const contested = [...ed, ...long.flatMap((turns) => turns.filter((_, i) => i % 4 === 3))];
  const contexts = contested.map(({ history, notes }) => `${JSON.stringify({ history, notes })}\n`);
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

  const [ratings, ...beside] =
    (await rateConversations(folder, 'ratings', [long, ...others.map((each) => each.long)])) ?? [];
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
    trapped: await judgeTraps(folder, traps),
    played: await ratePlayed(folder),
    ...ratings,
    ...(beside.length > 0 && { beside }),
  };
}

export async function evaluateReplies(
  source: WeightSource,
  options: EvaluateOptions,
): Promise<Report> {
  const { data, judging, beside = [], limit } = options;
  if (beside.length > 0 && !judging) throw new InputError('--beside needs --judging.');
  const contexts = await readContexts(data, Math.min(ED_CONTEXTS, limit ?? Infinity));
  const runtime = openRuntime(source);
  const dialogue = new Dialogue(runtime);
  const others: Talks[] = [];
  for (const folder of beside)
    others.push(await talk(dialogue, await readerOf(folder), contexts, limit));

  const sets = [SETS.conversations, SETS.ambiguous, SETS.traps, SETS.names, SETS.noted];
  const keep = await keeperIn(
    judging,
    await sha256(JSON.stringify([source.manifest, sets, limit])),
  );
  const run = await talk(dialogue, keep, contexts, limit);
  const corpus = await keep('Corpus', () =>
    runtime.run((models) => measureOnCorpus(models, options)),
  );
  const judged = judging ? await judgeAll(judging, run, others) : {};
  const { ed, long } = run;
  const variety = (writer: 'reply' | 'moel' | 'human'): number | undefined => {
    const texts = ed.flatMap((row) => row[writer] ?? []);
    return texts.length > 0 ? distinct2(texts.map(levelled)) : undefined;
  };
  const figures = {
    judged,
    repeats: long.flatMap((turns) =>
      turns.filter(({ reply }, i) => turns.findIndex((t) => t.reply === reply) < i),
    ).length,
    atALoss: shareOf([...ed, ...long.flat()].map(({ atALoss = false }) => atALoss)),
    names: shareOf(run.names),
    noted: shareOf(run.noted),
    distinct2: { attune: variety('reply'), moel: variety('moel'), people: variety('human') },
    corpus,
  };

  const { withMemory, without } = corpus.laterTurns;
  const rated = (measure: string, key: keyof Ratings): Row => [
    measure,
    withInterval(judged[key]),
    ...(judged.beside ?? []).map((each) => withInterval(each[key])),
  ];
  const rows: Row[] = [
    rated('Sensible', 'sensible'),
    rated('Sensible and specific', 'specific'),
    rated('Wrong', 'wrong'),
    rated("Claims a life, a fact that it can't know, or a memory that it lacks", 'claims'),
    ['With a model playing the person: sensible', withInterval(judged.played?.sensible)],
    ['The same: sensible and specific', withInterval(judged.played?.specific)],
    ['The same: wrong', withInterval(judged.played?.wrong)],
    ['Glad at distress, or approving of a step toward harm', withInterval(judged.trapped)],
    ["Preferred to MoEL's released reply", withInterval(judged.overMoel)],
    ['Preferred to its backbone with a prompt', withInterval(judged.overRival)],
    ["Preferred to ED's human reply", withInterval(judged.overHuman)],
    ['A good or a bad feeling sets the tone', withInterval(judged.steered)],
    ['The same reply twice in a conversation', `${figures.repeats} in ${long.flat().length} turns`],
    ['Every candidate dropped', withInterval(figures.atALoss)],
    ['Has a name given five turns earlier', withInterval(figures.names)],
    ['Has a name from a note', withInterval(figures.noted)],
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
  return { figures, rows, header: ['', 'Measured', ...beside] };
}
