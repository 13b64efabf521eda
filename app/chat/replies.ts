/** Answers each waiting message in order. Until the models are ready, only the safety gate can. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../models/errors';
import { onlyFeeling, type Feeling } from '../../models/labels';
import type { Message, Reply, Setting, Update } from '../../workers/protocol';
import { gateByRules } from '../../workers/safety/gate';
import { amend, conversationStore } from './conversation';
import { countryStore } from './country';
import { client, modelsStore, noteStatus, readerStore } from './models';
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

/** The waiting turns in which the reader has already looked for risk. */
const screened = new Set<string>();

const setting = (): Setting => ({ country: countryStore.getState().country, kept: 'in-browser' });
const areModelsReady = (): boolean => modelsStore.getState().phase === 'ready';

function messagesOf({ content, sentAt, feelings, corrected, reply }: Turn): Message[] {
  const felt = corrected ? onlyFeeling(...corrected) : feelings;
  const said: Message = { role: 'user', content, sentAt, feelings: felt };
  if (!reply?.content) return reply?.source === 'safety' ? [] : [said];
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

/** The protocol answers for the messages still waiting before it, so no light reply comes late. */
async function save(turn: Turn, { content, source, place }: Reply): Promise<void> {
  const { turns } = conversationStore.getState();
  const waiting = turns.filter(({ sentAt, reply }) => !reply && sentAt < turn.sentAt);
  for (const { id } of source === 'safety' ? waiting : [])
    await amend(id, { reply: { content: '', source, stopped: false } });
  await amend(turn.id, { reply: { content, source, place, stopped: false } });
}

/** A stop is for the listener: it takes effect at once, but only after the gate has had its say. */
function request(turn: Turn, { signal }: AbortController): Promise<Reply | undefined> {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  const messages = messagesUpTo(turn);
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      resolve(undefined);
    };
    const onUpdate = (update: Update): void => {
      noteStatus(update);
      if (update.type !== 'feelings') return;
      if (!turn.feelings) void amend(turn.id, { feelings: update.feelings });
      if (signal.aborted) giveUp();
      else signal.addEventListener('abort', giveUp);
    };
    const unwanted = turn.reply?.content;
    client
      .call({ type: 'reply', messages, seed, setting: setting(), unwanted }, onUpdate, signal)
      .then(resolve, reject);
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

async function screen(turn: Turn): Promise<void> {
  const messages = messagesUpTo(turn);
  const { isReady } = readerStore.getState();
  if (isReady) screened.add(turn.id);
  const reply = isReady
    ? await client.call({ type: 'guard', messages, setting: setting() }, () => undefined)
    : gateByRules(messages, setting());
  if (reply) await save(turn, reply);
}

export async function answer(turn: Turn): Promise<void> {
  if (getState().writing) return;
  const stop = new AbortController();
  const failures = { ...getState().failures, [turn.id]: undefined };
  setState({ writing: { turn: turn.id, stop }, failures });
  try {
    await (areModelsReady() ? answerWithModels(turn, stop) : screen(turn));
  } catch (error) {
    const guarded = gateByRules(messagesUpTo(turn), setting());
    if (guarded) await save(turn, guarded);
    else setState({ failures: { ...failures, [turn.id]: messageOf(error) } });
  } finally {
    setState({ writing: undefined });
  }
  answerNext();
}

function canAnswer(turn: Turn): boolean {
  if (areModelsReady()) return true;
  if (readerStore.getState().isReady) return !screened.has(turn.id);
  return gateByRules(messagesUpTo(turn), setting()) !== undefined;
}

function answerNext(): void {
  const { writing, failures } = getState();
  if (writing) return;
  const { turns } = conversationStore.getState();
  const next = turns.find((turn) => !turn.reply && !failures[turn.id] && canAnswer(turn));
  if (next) void answer(next);
}

/** A correction steers the later replies, and the last turn's own reply is written again. */
export async function correct(turn: Turn, feelings: Feeling[]): Promise<void> {
  const corrected = feelings.length > 0 ? feelings : undefined;
  const isLast = conversationStore.getState().turns.at(-1)?.id === turn.id;
  await amend(turn.id, { corrected });
  if (isLast && areModelsReady()) await answer(turn);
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
  readerStore.subscribe(({ isReady }) => {
    // A turn that a crash left unanswered has not been read for risk.
    if (isReady) setState({ failures: {} });
    answerNext();
  });
}
