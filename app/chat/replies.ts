/** Answers each waiting message in order. Until the models are ready, only the safety rules can. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../models/errors';
import { onlyFeeling, type Feeling } from '../../models/labels';
import type { Message, Reply, Setting } from '../../workers/protocol';
import { gateByRules } from '../../workers/safety/gate';
import { amend, conversationStore } from './conversation';
import { countryStore } from './country';
import { client, modelsStore, noteStatus } from './models';
import type { Turn } from './transcripts';

export interface RepliesState {
  /** The turn being answered. */
  writing: { turn: string; stop: AbortController } | undefined;
  /** Why a turn got no reply, by its id. It is tried again only when the person asks. */
  failures: Record<string, string | undefined>;
  lastReply: { milliseconds: number; encodedTokens: number } | undefined;
}

export const repliesStore = createStore<RepliesState>(() => ({
  writing: undefined,
  failures: {},
  lastReply: undefined,
}));

const { getState, setState } = repliesStore;

const setting = (): Setting => ({ country: countryStore.getState().country, kept: 'in-browser' });
const areModelsReady = (): boolean => modelsStore.getState().phase === 'ready';

function messagesOf({ content, sentAt, feelings, corrected, reply }: Turn): Message[] {
  const felt = corrected ? onlyFeeling(...corrected) : feelings;
  const said: Message = { role: 'user', content, sentAt, feelings: felt };
  if (!reply?.content) return [said];
  const { source, place } = reply;
  return [said, { role: 'assistant', content: reply.content, source, place }];
}

/** The conversation up to a turn, with the reply to it or without. */
function messagesUpTo({ id }: Turn, withReply = false): Message[] {
  const { turns } = conversationStore.getState();
  return turns
    .slice(0, turns.findIndex((turn) => turn.id === id) + 1)
    .flatMap((turn) => messagesOf(turn).slice(0, turn.id === id && !withReply ? 1 : 2));
}

function save(turn: Turn, { content, source, place }: Reply): Promise<void> {
  return amend(turn.id, { reply: { content, source, place, stopped: false } });
}

/** Resolves with nothing as soon as it is stopped, without waiting for the worker to notice. */
function request(turn: Turn, { signal }: AbortController): Promise<Reply | undefined> {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  const written = client.call(
    { type: 'reply', messages: messagesUpTo(turn), seed, setting: setting() },
    (update) => {
      noteStatus(update);
      const isNews = update.type === 'feelings' && !turn.feelings;
      if (isNews) void amend(turn.id, { feelings: update.feelings });
    },
    signal,
  );
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => {
      resolve(undefined);
    });
    written.then((reply) => {
      // Stop is for the listener. A message that shows risk is answered all the same.
      if (signal.aborted && reply?.source === 'safety') void save(turn, reply);
      resolve(reply);
    }, reject);
  });
}

async function answerWithModels(turn: Turn, stop: AbortController): Promise<void> {
  const started = performance.now();
  const reply = await request(turn, stop);
  if (!reply) {
    // Stopping a second try leaves the first reply standing.
    if (!turn.reply)
      await amend(turn.id, { reply: { content: '', source: 'local', stopped: true } });
    return;
  }
  const { encodedTokens = 0 } = reply;
  setState({ lastReply: { milliseconds: performance.now() - started, encodedTokens } });
  await save(turn, reply);
  const messages = messagesUpTo(turn, true);
  // Memory is a cache: if this fails, the next turn encodes what is missing.
  if (messages.length > 0)
    client.call({ type: 'remember', messages }, noteStatus).catch(() => undefined);
}

export async function answer(turn: Turn): Promise<void> {
  if (getState().writing) return;
  const stop = new AbortController();
  const failures = { ...getState().failures, [turn.id]: undefined };
  setState({ writing: { turn: turn.id, stop }, failures });
  try {
    if (!areModelsReady()) throw new Error('The models are not ready.');
    await answerWithModels(turn, stop);
  } catch (error) {
    const guarded = gateByRules(messagesUpTo(turn), setting());
    if (guarded) await save(turn, guarded);
    else setState({ failures: { ...failures, [turn.id]: messageOf(error) } });
  }
  setState({ writing: undefined });
  answerNext();
}

function answerNext(): void {
  const { writing, failures } = getState();
  if (writing) return;
  const next = conversationStore
    .getState()
    .turns.filter(({ id, reply }) => !reply && !failures[id])
    .find((turn) => areModelsReady() || gateByRules(messagesUpTo(turn), setting()));
  if (next) void answer(next);
}

/** A correction steers the later replies, and the last turn's own reply is written again. */
export async function correct(turn: Turn, feelings: Feeling[]): Promise<void> {
  const corrected = feelings.length > 0 ? feelings : undefined;
  const isLast = conversationStore.getState().turns.at(-1)?.id === turn.id;
  await amend(turn.id, { corrected, ...(isLast && { reply: undefined }) });
}

export function stopReply(): void {
  getState().writing?.stop.abort();
}

export function startReplying(): void {
  conversationStore.subscribe((now, before) => {
    // The turn that is left stays unanswered, and is taken up if the person goes back to it.
    if (now.bookmark?.conversation !== before.bookmark?.conversation) stopReply();
    answerNext();
  });
  modelsStore.subscribe(answerNext);
}
