/** A local reply: sample several candidates, drop the faulty, and rank the rest. */
import { at, range, sum } from '../models/arrays';
import { onlyFeeling } from '../models/labels';
import type { Listener, Writing, Written } from '../models/listener/listener';
import type { Memory } from '../models/listener/segments';
import { END } from '../models/ops/ops';
import { faultOf, type Occasion } from './faults';
import type { Reply } from './protocol';
import { yieldToMessages } from './yield';

/** A small model wanders when it is let, so it keeps to its likelier words. */
export const WRITING: Omit<Writing, 'seed'> = {
  candidates: 8,
  temperature: 0.7,
  minP: 0.15,
  noRepeat: 5,
  minTokens: 6,
  maxTokens: 44,
};

/** How much it counts against a candidate that it would do as well for any message. */
const GENERIC_PENALTY = 0.4;

const ADMISSIONS = [
  "I'm not sure what to say to that.",
  "I don't have a good reply to that.",
  'I may not have followed that.',
  "I can't find the right words for that.",
  "I'm not sure that I understood.",
];
const INVITATIONS = [
  "I'm still listening.",
  'Could you tell me a little more?',
  'What matters most to you about it?',
  'Could you put it another way?',
];
/** For when every candidate is dropped. The lists' lengths are coprime, so every pair comes up. */
const AT_A_LOSS = range(ADMISSIONS.length * INVITATIONS.length).map(
  (i) => `${at(ADMISSIONS, i % ADMISSIONS.length)} ${at(INVITATIONS, i % INVITATIONS.length)}`,
);

/** Gives nothing if it is stopped. */
export async function writeLocally(
  listener: Listener,
  memory: Memory,
  occasion: Occasion,
  { seed, signal }: { seed: number; signal?: AbortSignal | undefined },
): Promise<Reply | undefined> {
  let written: Written[] = [];
  for await (written of listener.write(memory, { ...WRITING, seed })) {
    await yieldToMessages();
    if (signal?.aborted) return undefined;
  }

  const byText = new Map(
    written.map((each) => [listener.tokenizer.decode(each.tokens).trim(), each]),
  );
  const sound = [...byText].filter(([text, { ended }]) => ended && !faultOf(text, occasion));
  if (sound.length === 0) {
    const lastSaid = (text: string): number => occasion.said.lastIndexOf(text);
    return {
      content: AT_A_LOSS.reduce((a, b) => (lastSaid(b) < lastSaid(a) ? b : a)),
      source: 'script',
      atALoss: true,
    };
  }

  const fits = await fit(
    listener,
    memory,
    sound.map(([, candidate]) => candidate),
  );
  return { content: at(sound, fits.indexOf(Math.max(...fits)))[0], source: 'local' };
}

/**
 * How well each candidate fits this message rather than any message (Li et al. 2016): its
 * log-likelihood, less a share of what it would be had the message been blank, for each token.
 */
async function fit(listener: Listener, memory: Memory, candidates: Written[]): Promise<number[]> {
  const { message } = at(memory, memory.length - 1);
  const before = memory.filter((segment) => segment.message < message);
  const blank = { tokens: [END], feelings: onlyFeeling('neutral'), message };
  const generic = await listener.score(
    [...before, await listener.encode(blank, before)],
    candidates.map(({ tokens }) => tokens),
  );
  return candidates.map(
    ({ tokens, likelihood }, i) =>
      (likelihood - GENERIC_PENALTY * sum(at(generic, i))) / (tokens.length + 1),
  );
}
