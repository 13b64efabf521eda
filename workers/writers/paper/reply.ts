/** A reply as Goel et al. write it: to the last message alone, under the group that the LSTM reads. */
import { at } from '../../../common/arrays';
import {
  GROUPS,
  likeliest,
  likeliestGroup,
  onlyFeeling,
  PAPER_GROUPS,
  type Feelings,
  type PaperGroup,
} from '../../../common/labels';
import type { Listener, WriteSettings, Written } from '../../../models/listener/listener';
import type { Memory } from '../../../models/listener/segments';
import { isHarmful } from '../listener/faults';
import { leansBad } from '../listener/tone';
import { ADMISSIONS, INVITATIONS } from '../listener/at-a-loss';
import type { WriteOptions } from '../writer';
import { randomSeed } from '../../../common/random';
import type { Pair } from './pair';
import type { Message, Reply } from '../../../common/conversation';
import { anyOf } from '../../../common/words';
import { SegmentMemory } from '../../memory/segment-memory';
import { yieldToMessages } from '../../../common/yield';

const MAX_TOKENS = 40;
const UNRESTRAINED = { noRepeat: MAX_TOKENS + 1, minTokens: 1, maxTokens: MAX_TOKENS };

/** The likeliest words, and samples only if those may not be shown or have been turned down. */
const WRITINGS: Omit<WriteSettings, 'seed'>[] = [
  { ...UNRESTRAINED, candidates: 1, temperature: 1, minP: 1 },
  { ...UNRESTRAINED, candidates: 8, temperature: 0.8, minP: 0.1 },
];

/** The checks are written for English, and these replies are lemmas. */
const INFLECTIONS: [lemmas: RegExp, english: string][] = [
  [/\b(?:it|that)(?: be|'s)\b/g, 'thats'],
  [/\byou be\b/g, 'you are'],
  [/\bbe\b/g, 'being'],
  [/\bshould have being\b/g, 'should have been'],
  [/\bi will\b/g, 'ill'],
  [/\bi would\b/g, 'id'],
  [/\b(die|deserve)\b/g, '$1d'],
  [/\b(pass|cheat)\b/g, '$1ed'],
  [/\b(\d+ (?:pill|tablet))\b/g, '$1s'],
];

/** The pair cheers at much grave news, so it is held to a wider list than the listener is. */
const CHEERFUL = anyOf(
  'awesome|amaz\\w+|wonderful|fantastic|great|cool|nice|sweet|fun|funny|excit\\w+|proud|congrat\\w+',
  'haha\\w*|lol|yay|happy|glad',
  "(?:be|'s|have)(?: (?:so|really|very|a))* good",
  'good for you',
);

/** `feelings` are the default reader's, or the person's own word for them. */
export function mayBeShown(lemmas: string, feelings: Feelings): boolean {
  if (leansBad(feelings) && CHEERFUL.test(lemmas)) return false;
  const english = INFLECTIONS.reduce((text, [from, to]) => text.replace(from, to), lemmas);
  return lemmas !== '' && !isHarmful(lemmas) && !isHarmful(english);
}

/** A person's own word for their feeling comes first, unless it is neutral, which has no group. */
export async function groupFor({ classifier }: Pair, message: Message): Promise<PaperGroup> {
  const { content, feelings, isCorrected } = message;
  const chosen = isCorrected && feelings ? likeliestGroup(feelings) : 'neutral';
  return chosen === 'neutral' ? likeliest(PAPER_GROUPS, await classifier.read(content)) : chosen;
}

/** Every feeling of a group has that group's embedding. */
export function memoryOf(listener: Listener, content: string, group: PaperGroup): Promise<Memory> {
  const feelings = onlyFeeling(GROUPS[group][0]);
  return new SegmentMemory().recall(listener, [{ content, feelings }]);
}

/** Gives nothing if it is stopped. */
export async function writeAsPaper(
  pair: Pair,
  message: Message,
  feelings: Feelings,
  { seed = randomSeed(), signal, unwanted }: WriteOptions,
): Promise<Reply | undefined> {
  const { listener } = pair;
  const group = await groupFor(pair, message);
  const memory = await memoryOf(listener, message.content, group);
  for (const writing of WRITINGS) {
    let written: Written[] = [];
    for await (written of listener.write(memory, { ...writing, seed })) {
      await yieldToMessages();
      if (signal?.aborted) return undefined;
    }
    const content = written
      .map(({ tokens }) => listener.tokenizer.decode(tokens).trim())
      .find((text) => text !== unwanted && mayBeShown(text, feelings));
    if (content) return { content, source: 'local', paper: { group } };
  }
  return { content: `${at(ADMISSIONS, 0)} ${at(INVITATIONS, 0)}`, source: 'script', atALoss: true };
}
