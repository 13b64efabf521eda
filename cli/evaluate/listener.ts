/** Measures the listener: its perplexity a word on people's replies, under three feelings. */
import { at, sum } from '../../common/arrays';
import { onlyFeeling, type Feeling } from '../../common/labels';
import type { Listener } from '../../models/listener/listener';
import type { Reader } from '../../models/reader/reader';
import { followFeelings } from '../../workers/dialogue/feelings';
import { SegmentMemory, type Said } from '../../workers/memory/segment-memory';
import { shuffled, type Conversation } from './data';
import { countWords, marginOfSum } from './metrics';
import { mapWithProgress } from '../progress';

export interface ListenerFigures {
  /** With the reader's feelings for each message. */
  perplexity: number;
  perplexityTrue: number;
  /** With the true feeling of another conversation. */
  perplexityShuffled: number;
  /** The 95% interval of true over shuffled, paired by conversation. */
  trueOverShuffled: [low: number, high: number];
  turns: number;
  words: number;
}

const repliesOf = ({ utterances }: Conversation): string[] => utterances.filter((_, i) => i % 2);

/** The listener's turns get null, and the speaker's the reader's feelings as the product follows them. */
export function predictedTranscript(
  reader: Pick<Reader, 'read'>,
  utterances: string[],
): Promise<Said[]> {
  return followFeelings(
    reader,
    utterances.map((content, i) => ({ role: i % 2 ? 'assistant' : 'user', content })),
  );
}

/** The negative log-likelihood, in nats, of each of the listener's turns. */
export async function surprises(listener: Listener, transcript: Said[]): Promise<number[]> {
  const memory = new SegmentMemory();
  const nats: number[] = [];
  for (const [index, { content, feelings }] of transcript.entries()) {
    if (feelings) continue;
    const recalled = await memory.recall(listener, transcript.slice(0, index));
    nats.push(-sum((await listener.score(recalled, [listener.tokenizer.encode(content)])).flat()));
  }
  return nats;
}

export async function measureListener(
  reader: Pick<Reader, 'read'>,
  listener: Listener,
  conversations: Conversation[],
): Promise<ListenerFigures> {
  const others = shuffled(conversations, 1);
  const rows = await mapWithProgress('ED listener turns', conversations, async (row, index) => {
    const transcript = await predictedTranscript(reader, row.utterances);
    const under = async (feeling?: Feeling): Promise<number> => {
      const given = transcript.map((said) =>
        feeling && said.feelings ? { ...said, feelings: onlyFeeling(feeling) } : said,
      );
      return sum(await surprises(listener, given));
    };
    return {
      predicted: await under(),
      true: await under(row.emotion),
      shuffled: await under(at(others, index).emotion),
    };
  });

  const replies = conversations.flatMap(repliesOf);
  const words = sum(replies.map(countWords));
  const perWord = (nats: number): number => Math.exp(nats / words);
  const gaps = rows.map((row) => row.true - row.shuffled);
  const margin = marginOfSum(gaps);
  return {
    perplexity: perWord(sum(rows.map((row) => row.predicted))),
    perplexityTrue: perWord(sum(rows.map((row) => row.true))),
    perplexityShuffled: perWord(sum(rows.map((row) => row.shuffled))),
    trueOverShuffled: [perWord(sum(gaps) - margin), perWord(sum(gaps) + margin)],
    turns: replies.length,
    words,
  };
}
