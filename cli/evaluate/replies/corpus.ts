/** The listener's perplexity on the corpus's validation part, with its memory and without. */
import { at, sum } from '../../../common/arrays';
import { InputError } from '../../../common/errors';
import type { Models } from '../../../workers/weights/runtime';
import { readConversations, readRecords } from '../data';
import { predictedTranscript, surprises } from '../listener';
import { countWords } from '../metrics';
import { mapWithProgress } from '../../progress';
import type { EvaluateOptions } from '../report';

export interface CorpusFigures {
  perplexity: number;
  /** On every turn but the first, of the whole conversations. */
  laterTurns: { withMemory: number; without: number };
}

async function readRewritten({ data, corpus }: EvaluateOptions): Promise<string[][]> {
  const originals = new Map(
    (await readConversations(data, 'train')).map((c) => [c.conv_id, c.utterances]),
  );
  const talks = new Map<string, string[]>();
  await readRecords(corpus, 'replies/valid.tsv', (line) => {
    const [id = '', , reply] = line.split('\t');
    const talk = talks.get(id) ?? [];
    const said = originals.get(id)?.[talk.length];
    if (said === undefined || !reply)
      throw new InputError('This is no turn of an ED conversation.');
    talks.set(id, [...talk, said, reply]);
  });
  return [...talks.values()];
}

async function readScripts({ corpus }: EvaluateOptions): Promise<string[][]> {
  const scripts: string[][] = [];
  let previous = -1;
  await readRecords(corpus, 'conversations/valid.txt', (line, number) => {
    const turn = line.replace(/[{}]/g, '').split(' | ');
    if (turn.length !== 2) throw new InputError('This is not "message | reply".');
    if (number > previous + 1) scripts.push([]); // after a blank line
    scripts.at(-1)?.push(...turn);
    previous = number;
  });
  return scripts;
}

export async function measureOnCorpus(
  models: Models,
  options: EvaluateOptions,
): Promise<CorpusFigures> {
  const listener = await models.listener();
  const scripts = (await readScripts(options)).slice(0, options.limit);
  const talks = [...scripts, ...(await readRewritten(options)).slice(0, options.limit)];

  const measured = await mapWithProgress('Corpus validation', talks, async (talk, index) => {
    const transcript = await predictedTranscript(models, talk);
    const turns = [];
    for (const [turn, nats] of (await surprises(listener, transcript)).entries()) {
      // Without memory the message keeps its feelings, so that only the memory differs.
      const isLater = turn > 0 && index < scripts.length;
      const [alone] = isLater
        ? await surprises(listener, transcript.slice(2 * turn, 2 * turn + 2))
        : [];
      turns.push({ nats, alone, words: countWords(at(talk, 2 * turn + 1)) });
    }
    return turns;
  });

  const turns = measured.flat();
  const later = turns.filter(({ alone }) => alone !== undefined);
  const perplexity = (rows: typeof turns, key: 'nats' | 'alone'): number =>
    Math.exp(sum(rows.map((row) => row[key] ?? 0)) / sum(rows.map(({ words }) => words)));
  return {
    perplexity: perplexity(turns, 'nats'),
    laterTurns: { withMemory: perplexity(later, 'nats'), without: perplexity(later, 'alone') },
  };
}
