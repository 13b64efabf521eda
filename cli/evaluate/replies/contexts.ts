/** The ED test contexts that replies are judged on, each with its human reply and with MoEL's. */
import * as z from 'zod/mini';
import { at } from '../../../common/arrays';
import { readConversations, readOptional, shuffled } from '../data';
import { wordsOf } from '../metrics';

const released = z.object(
  {
    emotion: z.string('must be a string'),
    context: z.array(z.string(), 'must be a list of strings'),
    human: z.string('must be a string'),
    moel: z.string('must be a string'),
  },
  'must be an object',
);

export interface Context {
  /** The speaker goes first and last. */
  history: string[];
  human: string;
  /** MoEL's file lacks a few of the publisher's conversations. */
  moel: string | undefined;
}

function overlap(a: string[], b: string[]): number {
  const [first, second] = [new Set(a.flatMap(wordsOf)), new Set(b.flatMap(wordsOf))];
  return [...first].filter((word) => second.has(word)).length / new Set([...first, ...second]).size;
}

/** One from each of `count` seeded conversations: its first turn and its last by turns. */
export async function readContexts(data: string, count: number): Promise<Context[]> {
  const peers = await readOptional(data, 'peers/moel-test-replies.jsonl', released);
  const conversations = shuffled(await readConversations(data, 'test'), 0)
    .filter(({ utterances }) => utterances.length > 1)
    .slice(0, count);
  const contexts = conversations.map(({ emotion, utterances }, index) => {
    const length = index % 2 === 0 ? 1 : 2 * Math.floor(utterances.length / 2) - 1;
    const said = utterances.slice(0, length + 1);
    // MoEL's file has no ids and its text is respelt, so the match is the nearest in words.
    const [match] = peers
      .filter((peer) => peer.emotion === emotion && peer.context.length === length)
      .map((peer) => ({ ...peer, likeness: overlap(said, [...peer.context, peer.human]) }))
      .sort((a, b) => b.likeness - a.likeness);
    const moel = match && match.likeness >= 0.4 ? match.moel : undefined;
    return { history: said.slice(0, -1), human: at(said, length), moel };
  });
  const lacking = contexts.filter(({ moel }) => moel === undefined).length;
  if (peers.length > 0 && lacking > 0)
    console.error(`MoEL's file has no reply for ${lacking} of ${contexts.length} contexts.`);
  return contexts;
}
