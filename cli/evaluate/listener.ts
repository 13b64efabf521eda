/** Measures the listener: its perplexity a word on people's replies, under three feelings. */
import { at, sum } from '../../models/arrays';
import { onlyFeeling, type Feelings } from '../../models/labels';
import type { Listener } from '../../models/listener/listener';
import type { Reader } from '../../models/reader';
import { SegmentMemory, type Said } from '../../workers/segment-memory';
import { shuffled, type Conversation } from './data';
import { countWords, marginOfSum } from './metrics';
import { mapWithProgress } from './progress';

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

/** The surprise, in nats, at all of a conversation's listener turns. */
async function surprise(
  listener: Listener,
  conversation: Conversation,
  feelingsOf: (text: string) => Feelings | Promise<Feelings>,
): Promise<number> {
  const memory = new SegmentMemory();
  const transcript: Said[] = [];
  let nats = 0;
  for (const [turn, reply] of repliesOf(conversation).entries()) {
    const content = at(conversation.utterances, 2 * turn);
    transcript.push({ content, feelings: await feelingsOf(content) });
    const recalled = await memory.recall(listener, transcript);
    nats += await listener.surprise(recalled, listener.tokenizer.encode(reply));
    transcript.push({ content: reply, feelings: null });
  }
  return nats;
}

export async function measureListener(
  reader: Reader,
  listener: Listener,
  conversations: Conversation[],
): Promise<ListenerFigures> {
  const others = shuffled(conversations, 1);
  const rows = await mapWithProgress('ED listener turns', conversations, async (row, index) => ({
    predicted: await surprise(listener, row, async (text) => (await reader.read(text)).feelings),
    true: await surprise(listener, row, () => onlyFeeling(row.emotion)),
    shuffled: await surprise(listener, row, () => onlyFeeling(at(others, index).emotion)),
  }));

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
