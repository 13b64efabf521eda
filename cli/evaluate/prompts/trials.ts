/** Hides each conversation's last listener turn, and reads what each variant wrote in its place. */
import { at, sum } from '../../../common/arrays';
import { byLabel } from '../../../common/labels';
import type { Dialogue } from '../../../workers/dialogue/dialogue';
import type { WriterInput } from '../../../workers/writers/writer';
import { PROMPTS, type Prompt, type Remote, type Sent } from '../../../common/remote/endpoint';
import { requestFor } from '../../../workers/writers/remote/prompts';
import { openingOf, ownWords } from '../../../common/remote/shown';
import type { Runtime } from '../../../workers/weights/runtime';
import { ELSEWHERE } from '../../../safety/lines';
import { SegmentMemory } from '../../../workers/memory/segment-memory';
import { Chat } from '../../../workers/dialogue/chat';
import type { Conversation } from '../data';
import { countWords } from '../metrics';
import { identityOf } from './asking';
import type { Ledger } from './ledger';
import { VARIANT_NAMES, type ReadReply, type Trial, type Variant } from './measures';

/** Perplexity is of a reply's first tokens, as many as the scoring model takes in a segment. */
export const SCORED_TOKENS = 128;

export interface Plan {
  chat: Chat;
  heard: WriterInput;
  human: string;
  requests: Record<Prompt, Sent>;
}

/** Gives nothing if the safety gate answers the turn. */
export async function plan(
  dialogue: Dialogue,
  { utterances }: Conversation,
  remote: Remote,
): Promise<Plan | undefined> {
  const hidden = 2 * Math.floor(utterances.length / 2) - 1;
  const chat = new Chat(dialogue, { country: ELSEWHERE, seed: 0 });
  for (const [index, text] of utterances.slice(0, hidden).entries()) {
    if (index % 2 === 0) chat.say(text);
    else await chat.recall(text);
  }
  if (await dialogue.scriptedReply(chat.messages, chat)) return undefined;
  const heard = await dialogue.inputFor(chat.messages, chat);
  const requests = PROMPTS.map((prompt) => [prompt, requestFor(heard, { ...remote, prompt })]);
  return {
    chat,
    heard,
    human: at(utterances, hidden),
    requests: Object.fromEntries(requests) as Plan['requests'],
  };
}

/** Gives nothing unless the remote model answered under every prompt. */
async function textsOf(
  { chat, heard, human, requests }: Plan,
  ledger: Ledger,
  listener: string,
): Promise<Record<Variant, string> | undefined> {
  const reply = (prompt: Prompt): string | null | undefined =>
    ledger.get(identityOf(requests[prompt]));
  const [a, b, c, attune] = [reply('a'), reply('b'), reply('c'), reply('attune')];
  if (!a || !b || !c || !attune) return undefined;

  const asked = { listener, transcript: heard.transcript };
  const known = ledger.get(asked);
  const local = known ?? (await chat.answer()).content;
  if (!known) ledger.set(asked, local);
  const bWithoutOpening = ownWords(b, openingOf(requests.b));
  return { a, b, bWithoutOpening, c, attune, listener: local, human };
}

export async function trialOf(
  runtime: Runtime,
  planned: Plan,
  ledger: Ledger,
): Promise<Trial | undefined> {
  const hash = await runtime.run(async (models) => (await models.listener()).hash);
  const texts = await textsOf(planned, ledger, hash);
  if (!texts) return undefined;
  const { transcript, emotion } = planned.heard;

  return runtime.run(async (models) => {
    const listener = await models.listener();
    const memory = await new SegmentMemory().recall(listener, transcript);
    const replies: ReadReply[] = [];
    for (const text of VARIANT_NAMES.map((variant) => texts[variant])) {
      const all = listener.tokenizer.encode(text);
      const tokens = all.slice(0, SCORED_TOKENS);
      const scores = at(await listener.score(memory, [tokens]), 0);
      // A reply that is cut is charged neither the loss nor the word of its end.
      const cut = Number(tokens.length < all.length);
      replies.push({
        text,
        emotions: (await models.read(text)).emotions,
        nats: -sum(scores.slice(0, scores.length - cut)),
        words: countWords(cut ? listener.tokenizer.decode(tokens) : text) - cut,
      });
    }
    return {
      message: at(transcript, transcript.length - 1).content,
      emotion,
      replies: byLabel(VARIANT_NAMES, (_, index) => at(replies, index)),
    };
  });
}
