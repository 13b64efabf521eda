/** Answers each waiting message in order. Until the models are ready, only the safety gate can. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../common/errors';
import type { Feeling } from '../../common/labels';
import type { Reply } from '../../common/conversation';
import type { Sent } from '../../common/remote/endpoint';
import type { WriterChoice } from '../../workers/wire';
import type { Turn } from '../storage/records';
import { addTurn, amend, conversationStore } from './conversation';
import {
  lastSent,
  messagesUpTo,
  remoteInUse,
  setting,
  turnSettings,
  writerInUse,
} from './messages';
import { client, modelsStore, noteStatus, readerStore } from './models';
import { requestReply } from './request';

export interface Writing {
  turn: string;
  stop: AbortController;
  /** What has gone to a remote model, and what has come back so far. */
  sent?: Sent | undefined;
  text?: string | undefined;
  /** Whether the gate has let the message by. */
  isScreened?: boolean;
}

export interface RepliesState {
  writing: Writing | undefined;
  /**
   * The turns that this tab is to answer, by id. One that was `found` waiting, as after a crash, is
   * not sent to a remote model unasked.
   */
  due: Record<string, 'sent' | 'found' | undefined>;
  /** Why a turn got no reply, by its id. It is tried again only when the person asks. */
  failures: Record<string, string | undefined>;
  lastReply: { milliseconds: number; encodedTokens: number } | undefined;
}

export const repliesStore = createStore<RepliesState>(() => ({
  writing: undefined,
  due: {},
  failures: {},
  lastReply: undefined,
}));

const { getState, setState } = repliesStore;

/** The waiting turns in which the reader has already looked for risk. */
const screened = new Set<string>();

/** The protocol is a quarter of the page's code, so it is fetched while the first screen is drawn. */
let gate: typeof import('./gate') | undefined;
const loadGate = async (): Promise<void> => {
  gate = await import('./gate').catch(() => undefined);
};

const byRules = (turn: Turn): Reply | undefined => gate?.gateByRules(messagesUpTo(turn), setting());

const areModelsReady = (): boolean => modelsStore.getState().phase === 'ready';

function note(id: string, due: RepliesState['due'][string], failure?: string): void {
  setState((now) => ({
    due: { ...now.due, [id]: due },
    failures: { ...now.failures, [id]: failure },
  }));
}

/** A reply is dropped if the message has been edited since, or another tab has answered it. */
function put(turn: Turn, reply: NonNullable<Turn['reply']>): Promise<void> {
  return amend(turn.id, (now) => {
    if (now.content !== turn.content || now.reply?.content !== turn.reply?.content)
      return undefined;
    return { reply, sent: reply.sent ? undefined : lastSent(now) };
  });
}

/** The protocol answers for the messages still waiting before it, so no light reply comes late. */
async function save(turn: Turn, reply: Reply): Promise<void> {
  const { content, source, place, sent, cutShort, paper } = reply;
  const { turns } = conversationStore.getState();
  const waiting = turns.filter((each) => !each.reply && each.sentAt < turn.sentAt);
  for (const each of source === 'safety' ? waiting : [])
    await put(each, { content: '', source, stopped: false });
  await put(turn, { content, source, place, sent, cutShort, paper, stopped: false });
}

async function answerWithModels(turn: Turn, writing: Writing, writer: WriterChoice): Promise<void> {
  const started = performance.now();
  const show = (news: Partial<Writing>): void => {
    Object.assign(writing, news);
    if (getState().writing?.stop === writing.stop) setState({ writing: { ...writing } });
  };
  const reply = await requestReply(
    {
      messages: messagesUpTo(turn),
      ...turnSettings(writer),
      unwanted: turn.reply?.content,
    },
    {
      signal: writing.stop.signal,
      onFeelings: (feelings) => {
        void amend(turn.id, (now) =>
          now.content === turn.content && !now.feelings ? { feelings } : undefined,
        );
        show({ isScreened: true });
        answerNext();
      },
      onSent: (sent) => {
        show({ sent });
        void amend(turn.id, () => ({ sent }));
        answerNext();
      },
      onText: (text) => {
        show({ text });
      },
    },
  );
  if (!reply) {
    const { sent, text = '' } = writing;
    // Stopping a second try leaves the first reply standing.
    if (!turn.reply?.content)
      await put(turn, { content: text, source: sent ? 'remote' : 'local', sent, stopped: true });
    return;
  }
  const { encodedTokens = 0 } = reply;
  setState({ lastReply: { milliseconds: performance.now() - started, encodedTokens } });
  await save(turn, reply);
  const messages = messagesUpTo(turn, true);
  // Memory is a cache: if this fails, the next turn encodes what is missing.
  if (messages.length > 0)
    client
      .call({ type: 'remember', messages, ...turnSettings(writer) }, noteStatus)
      .catch(() => undefined);
}

async function screen(turn: Turn): Promise<Reply | undefined> {
  const { isReady } = readerStore.getState();
  if (isReady) screened.add(turn.id);
  const reply = isReady
    ? await client.call({ type: 'guard', messages: messagesUpTo(turn), setting: setting() })
    : byRules(turn);
  if (reply) await save(turn, reply);
  return reply;
}

async function attend(turn: Turn, work: (writing: Writing) => Promise<unknown>): Promise<void> {
  if (getState().writing) return;
  const writing: Writing = { turn: turn.id, stop: new AbortController() };
  const due = getState().due[turn.id];
  setState({ writing });
  note(turn.id, due);
  try {
    await work(writing);
  } catch (error) {
    await loadGate();
    const guarded = byRules(turn);
    if (guarded) await save(turn, guarded);
    else note(turn.id, due && 'found', messageOf(error));
  } finally {
    setState({ writing: undefined });
  }
  answerNext();
}

/** With the remote model if one is on, unless the listener is asked for. */
export function answer(turn: Turn, isOnDevice = false): Promise<void> {
  return attend(turn, (writing) => answerWithModels(turn, writing, writerInUse(isOnDevice)));
}

/** A remote model or a download can take a minute, and a message in crisis can't wait behind it. */
async function screenBehind({ turn: answered, stop }: Writing): Promise<void> {
  const { turns } = conversationStore.getState();
  const isWaiting = ({ id, reply }: Turn): boolean =>
    !reply && id !== answered && getState().due[id] === 'sent';
  for (const turn of turns.filter(isWaiting)) {
    if (screened.has(turn.id)) continue;
    const reply = await screen(turn).catch(() => undefined);
    if (reply?.source === 'safety') stop.abort();
  }
}

function answerNext(): void {
  const { writing, due, failures } = getState();
  if (writing?.isScreened) void screenBehind(writing);
  if (writing) return;
  const mayWrite = ({ id }: Turn): boolean =>
    areModelsReady() && (due[id] === 'sent' || !remoteInUse());
  const mayScreen = (turn: Turn): boolean =>
    readerStore.getState().isReady ? !screened.has(turn.id) : byRules(turn) !== undefined;
  const next = conversationStore
    .getState()
    .turns.find(
      (turn) =>
        !turn.reply && due[turn.id] && !failures[turn.id] && (mayWrite(turn) || mayScreen(turn)),
    );
  if (next) void (mayWrite(next) ? answer(next) : attend(next, () => screen(next)));
}

export function send(content: string): Promise<void> {
  const id = crypto.randomUUID();
  note(id, 'sent');
  return addTurn(id, content);
}

/** If another tab has changed the message or gone on from it, the edit is sent as a new one. */
export async function edit({ id, content: before }: Turn, content: string): Promise<void> {
  const last = (): Turn | undefined => conversationStore.getState().turns.at(-1);
  const edited = { content, feelings: undefined, corrected: undefined, reply: undefined };
  await amend(id, (now) =>
    now.content === before && last()?.id === id ? { ...edited, sent: lastSent(now) } : undefined,
  );
  if (last()?.id !== id || last()?.content !== content) return send(content);
  screened.delete(id);
  note(id, 'sent');
  answerNext();
}

/** A correction steers the later replies, and the last turn's own reply is written again. */
export async function correct(turn: Turn, feelings: Feeling[]): Promise<void> {
  const isLast = conversationStore.getState().turns.at(-1)?.id === turn.id;
  await amend(turn.id, () => ({ corrected: feelings.length > 0 ? feelings : undefined }));
  const isOnDevice = turn.reply?.source !== 'remote';
  // The thesis's prompts take no notice of a correction, and would only send the same again.
  const isHeeded = isOnDevice || (remoteInUse()?.prompt ?? 'attune') === 'attune';
  if (isLast && isHeeded && areModelsReady()) await answer(turn, isOnDevice);
}

export function stopReply(): void {
  getState().writing?.stop.abort();
}

export function startReplying(): void {
  void loadGate().then(answerNext);
  conversationStore.subscribe((now, before) => {
    if (now.id !== before.id) {
      // The turn that is left stays unanswered, and is taken up if the person goes back to it.
      stopReply();
      const found = now.turns.flatMap(({ id, reply }) => (reply ? [] : [[id, 'found'] as const]));
      setState(({ due }) => ({ due: { ...due, ...Object.fromEntries(found) } }));
    }
    answerNext();
  });
  modelsStore.subscribe(answerNext);
  readerStore.subscribe(({ isReady }) => {
    // A turn that a crash left unanswered has not been read for risk.
    if (isReady) setState({ failures: {} });
    answerNext();
  });
}
