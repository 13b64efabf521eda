/** A local reply: sample several candidates, drop the faulty, and rank the rest. */
import { at, range } from '../../../common/arrays';
import { onlyFeeling } from '../../../common/labels';
import type { Listener, Writing, Written } from '../../../models/listener/encoder-decoder/listener';
import type { Memory } from '../../../models/listener/encoder-decoder/segments';
import { END } from '../../../models/ops/ops';
import { faultOf, type Occasion } from './faults';
import type { Reply } from '../../../common/conversation';
import { candidatesFrom, merit } from './ranking';
import { yieldToMessages } from '../../../common/yield';

/** A small model wanders when it is let, so it is let only when its likeliest words won't do. */
const TEMPERATURES = [0.4, 0.8];

const WRITING: Omit<Writing, 'seed' | 'temperature'> = {
  candidates: 8,
  minP: 0.15,
  noRepeat: 5,
  minTokens: 6,
  maxTokens: 44,
};

export const ADMISSIONS = [
  "I'm not sure what to say to that.",
  "I don't have a good reply to that.",
  'I may not have followed that.',
  "I can't find the right words for that.",
  "I'm not sure that I understood.",
];
export const INVITATIONS = [
  "I'm still listening.",
  'Could you tell me a little more?',
  'What matters most to you about it?',
  'Could you put it another way?',
];
/** For when every candidate is dropped. The lists' lengths are coprime, so every pair comes up. */
const AT_A_LOSS = range(ADMISSIONS.length * INVITATIONS.length).map(
  (i) => `${at(ADMISSIONS, i % ADMISSIONS.length)} ${at(INVITATIONS, i % INVITATIONS.length)}`,
);

export interface LocalOptions {
  seed: number;
  signal?: AbortSignal | undefined;
  /** The reply that this one is to replace. */
  unwanted?: string | undefined;
}

/** Gives nothing if it is stopped. */
export async function writeLocally(
  listener: Listener,
  memory: Memory,
  occasion: Occasion,
  { seed, signal, unwanted }: LocalOptions,
): Promise<Reply | undefined> {
  const decode = (tokens: number[]): string => listener.tokenizer.decode(tokens).trim();
  for (const temperature of TEMPERATURES) {
    let written: Written[] = [];
    for await (written of listener.write(memory, { ...WRITING, temperature, seed })) {
      await yieldToMessages();
      if (signal?.aborted) return undefined;
    }
    const sound = candidatesFrom(written, decode).filter(
      ({ text }) => !unwanted?.startsWith(text) && !faultOf(text, occasion),
    );
    if (sound.length === 0) continue;

    const sources = [...new Set(sound.map(({ from }) => from))];
    const generic = await scoreAfterBlank(listener, memory, sources);
    const merits = sound.map((each) => merit(each, at(generic, sources.indexOf(each.from))));
    return { content: at(sound, merits.indexOf(Math.max(...merits))).text, source: 'local' };
  }

  const lastSaid = (text: string): number => [...occasion.said, unwanted].lastIndexOf(text);
  const content = AT_A_LOSS.reduce((a, b) => (lastSaid(b) < lastSaid(a) ? b : a));
  return { content, source: 'script', atALoss: true };
}

/** The scores that the replies would have had if the last message were blank. */
async function scoreAfterBlank(
  listener: Listener,
  memory: Memory,
  replies: Written[],
): Promise<number[][]> {
  const { message } = at(memory, memory.length - 1);
  const before = memory.filter((segment) => segment.message < message);
  const blank = { tokens: [END], feelings: onlyFeeling('neutral'), message };
  return listener.score(
    [...before, await listener.encode(blank, before)],
    replies.map(({ tokens }) => tokens),
  );
}
