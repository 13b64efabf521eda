/** Answers each waiting message in order, whenever the models are ready. */
import { createStore } from 'zustand/vanilla';
import { messageOf } from '../../models/errors';
import type { Message, Reply } from '../../workers/protocol';
import { amend, conversationStore } from './conversation';
import { client, modelsStore, noteStatus } from './models';
import type { Turn } from './transcripts';

export interface RepliesState {
  /** The reply being written. */
  writing: { turn: string; text: string; stop: AbortController } | undefined;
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

/** The conversation up to a turn's message, without the reply to it. */
function messagesUpTo(turn: Turn): Message[] {
  const { turns } = conversationStore.getState();
  return turns
    .filter(({ sentAt }) => sentAt <= turn.sentAt)
    .flatMap(({ id, content, feelings, reply }): Message[] => [
      { role: 'user', content, feelings },
      ...(id !== turn.id && reply?.content
        ? [{ role: 'assistant' as const, content: reply.content }]
        : []),
    ]);
}

/** Resolves with nothing as soon as it is stopped, without waiting for the worker to notice. */
function request(turn: Turn, stop: AbortController): Promise<Reply | undefined> {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  const written = client.call(
    { type: 'reply', messages: messagesUpTo(turn), seed },
    (update) => {
      noteStatus(update);
      if (update.type === 'feelings') void amend(turn.id, { feelings: update.feelings });
      if (update.type === 'text' && !stop.signal.aborted) {
        setState({ writing: { turn: turn.id, text: update.text, stop } });
      }
    },
    stop.signal,
  );
  return new Promise((resolve, reject) => {
    written.then(resolve, reject);
    stop.signal.addEventListener('abort', () => {
      resolve(undefined);
    });
  });
}

export async function answer(turn: Turn): Promise<void> {
  if (getState().writing || modelsStore.getState().phase !== 'ready') return;
  const stop = new AbortController();
  const failures = { ...getState().failures, [turn.id]: undefined };
  setState({ writing: { turn: turn.id, text: '', stop }, failures });

  try {
    const started = performance.now();
    const written = await request(turn, stop);
    if (written) {
      const { encodedTokens } = written;
      setState({ lastReply: { milliseconds: performance.now() - started, encodedTokens } });
    }
    const content = written?.content ?? getState().writing?.text ?? '';
    // Stopping a second try before its first word leaves the first reply standing.
    if (content !== '' || !turn.reply) {
      const source = written?.source ?? 'local';
      await amend(turn.id, { reply: { content, source, stopped: !written } });
    }
    if (content !== '') remember(turn, content);
  } catch (error) {
    setState({ failures: { ...failures, [turn.id]: messageOf(error) } });
  }
  setState({ writing: undefined });
  answerNext();
}

function remember(turn: Turn, content: string): void {
  if (conversationStore.getState().place?.conversation !== turn.conversation) return;
  const messages: Message[] = [...messagesUpTo(turn), { role: 'assistant', content }];
  // Memory is a cache: if this fails, the next turn encodes what is missing.
  client.call({ type: 'remember', messages }, noteStatus).catch(() => undefined);
}

function answerNext(): void {
  const { failures } = getState();
  const waiting = conversationStore.getState().turns.find((t) => !t.reply && !failures[t.id]);
  if (waiting) void answer(waiting);
}

export function stopReply(): void {
  getState().writing?.stop.abort();
}

export function startReplying(): void {
  conversationStore.subscribe((now, before) => {
    // The turn that is left stays unanswered, and is taken up if the person goes back to it.
    if (now.place?.conversation !== before.place?.conversation) stopReply();
    answerNext();
  });
  modelsStore.subscribe(answerNext);
}
