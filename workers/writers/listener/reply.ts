/** A reply that is chosen whole: sample several candidates, drop the faulty, and rank the rest. */
import { at } from '../../../common/arrays';
import type { Reply } from '../../../common/conversation';
import { onlyFeeling } from '../../../common/labels';
import { randomSeed } from '../../../common/random';
import { yieldToMessages } from '../../../common/yield';
import { MAX_CANDIDATES, type Listener, type Written } from '../../../models/listener/listener';
import type { Memory } from '../../../models/listener/segments';
import { atALoss } from './at-a-loss';
import { faultOf, type Occasion } from './faults';
import { candidatesFrom, rankingScore } from './ranking';

export interface WholeOptions {
  seed?: number | undefined;
  signal?: AbortSignal | undefined;
  /** The replies to this message that have been turned down. */
  unwanted?: readonly string[] | undefined;
}

/** Samples cool first, and warmer only if every candidate is dropped. Gives nothing if it is stopped. */
export async function writeWhole(
  listener: Listener,
  memory: Memory,
  occasion: Occasion,
  { seed = randomSeed(), signal, unwanted = [] }: WholeOptions,
): Promise<Reply | undefined> {
  const decode = (tokens: number[]): string => listener.tokenizer.decode(tokens).trim();
  for (const temperature of listener.sampling.temperatures) {
    const settings = { ...listener.sampling, candidates: MAX_CANDIDATES, temperature, seed };
    let written: Written[] = [];
    for await (written of listener.write(memory, settings)) {
      await yieldToMessages();
      if (signal?.aborted) return undefined;
    }
    const sound = candidatesFrom(written, decode).filter(
      ({ text }) => !unwanted.some((reply) => reply.startsWith(text)) && !faultOf(text, occasion),
    );
    if (sound.length === 0) continue;

    const sources = [...new Set(sound.map(({ from }) => from))];
    const generic = await scoreAfterBlank(listener, memory, sources);
    const scores = sound.map((each) => rankingScore(each, at(generic, sources.indexOf(each.from))));
    return { content: at(sound, scores.indexOf(Math.max(...scores))).text, source: 'local' };
  }
  return atALoss(occasion, unwanted);
}

/** The scores that the replies would have had if the last message were blank. */
async function scoreAfterBlank(
  listener: Listener,
  memory: Memory,
  replies: Written[],
): Promise<number[][]> {
  const { message } = at(memory, memory.length - 1);
  const before = memory.filter((segment) => segment.message < message);
  const blank = { tokens: listener.frame([], false), feelings: onlyFeeling('neutral'), message };
  return listener.score(
    [...before, await listener.encode(blank, before)],
    replies.map(({ tokens }) => tokens),
  );
}
