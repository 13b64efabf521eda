/** `attune evaluate --models paper`: the paper's pair on the official test split. */
import { at, sum } from '../../common/arrays';
import { groupOf } from '../../common/labels';
import type { Paper, Pair } from '../../workers/writers/paper/pair';
import { groupFor, memoryOf } from '../../workers/writers/paper/reply';
import { mapWithProgress } from '../progress';
import { readConversations, shuffled, type Conversation } from './data';
import { shareOf } from './metrics';
import { SCORED_CONVERSATIONS } from './models';
import { withInterval, type EvaluateOptions, type Report, type Row } from './report';

/** The log-probability of each token of each reply, given only the message before it. */
async function scoresIn(pair: Pair, { utterances }: Conversation): Promise<number[]> {
  const { listener } = pair;
  const scores: number[] = [];
  for (let turn = 1; turn < utterances.length; turn += 2) {
    const content = at(utterances, turn - 1);
    const group = await groupFor(pair, { role: 'user', content });
    const reply = listener.tokenizer.encode(at(utterances, turn));
    const memory = await memoryOf(listener, content, group);
    scores.push(...(await listener.score(memory, [reply])).flat());
  }
  return scores;
}

export async function evaluatePaper(
  paper: Paper,
  { data, limit, only }: EvaluateOptions,
): Promise<Report> {
  const conversations = shuffled(await readConversations(data, 'test'), 0).slice(0, limit);
  const figures: Record<string, object> = {};
  const rows: Row[] = [];

  if (only !== 'listener') {
    const rights = await mapWithProgress('ED first messages', conversations, async (row) => {
      const first = { role: 'user', content: row.utterances[0] } as const;
      return (await paper.run((pair) => groupFor(pair, first))) === groupOf(row.emotion);
    });
    const groupAccuracy = shareOf(rights);
    figures.classifier = { groupAccuracy };
    rows.push([
      'ED, first message alone: 8 groups',
      withInterval(groupAccuracy),
      'TF-IDF 58.7%; Goel et al. report 95%',
    ]);
  }
  if (only !== 'reader') {
    const scored = conversations.slice(0, SCORED_CONVERSATIONS);
    const scores = (
      await mapWithProgress('ED listener turns', scored, (row) =>
        paper.run((pair) => scoresIn(pair, row)),
      )
    ).flat();
    const perplexity = Math.exp(-sum(scores) / scores.length);
    figures.listener = { perplexity, tokens: scores.length };
    rows.push([
      `Perplexity a lemma, predicted group, in ${scored.length} conversations`,
      perplexity.toFixed(2),
      'not comparable with a perplexity a word',
    ]);
  }
  return { figures, rows };
}
