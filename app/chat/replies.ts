/** Binds the scheduler to the page's stores and to the worker. */
import { useStore } from 'zustand';
import type { Reply } from '../../common/conversation';
import type { WriterChoice } from '../../workers/wire';
import type { Turn } from '../storage/records';
import { IS_WIDGET } from '../widget/embedding';
import { addTurn, amend, conversationStore } from './conversation';
import { isLargeInUse } from './large-choice';
import { messagesUpTo, turnSettings, writerInUse } from './messages';
import { client, failModels, modelsStore, noteStatus, readerStore } from './models';
import { paperStore } from './paper';
import { remoteStore } from './remote';
import { requestReply, type Asking } from './request';
import { actionsOf } from './scheduler/actions';
import { Scheduler } from './scheduler/scheduler';

/** A streaming reply is saved and redrawn at most this often. */
const STREAM_PAUSE_MS = 80;

/** The protocol is a quarter of the page's code, so it is fetched while the first screen is drawn. */
let gate: typeof import('./gate') | undefined;

function canWrite({ kind }: WriterChoice): boolean {
  if (kind === 'listener') return modelsStore.getState().phase === 'ready';
  return readerStore.getState().readsFeelings;
}

/** Reading a month of the journal is slow, so it is done only for a reply that turns out to need it. */
async function withJournal(
  turn: Turn,
  writer: WriterChoice,
  ask: (asking: Asking) => Promise<Reply | undefined>,
): Promise<Reply | undefined> {
  const asking = { messages: messagesUpTo(turn), ...turnSettings(writer) };
  const reply = await ask(asking);
  if (reply?.activity?.name !== 'history' || IS_WIDGET) return reply;
  const { loadMonth } = await import('../notes/month');
  return ask({ ...asking, month: await loadMonth() });
}

const scheduler = new Scheduler({
  conversation: conversationStore.getState,
  gateLevel: () => (readerStore.getState().isReady ? 'reader' : gate ? 'rules' : 'none'),
  writerInUse,
  canWrite,
  addTurn,
  amend,
  gateByRules: (turn) => gate?.scriptByRules(messagesUpTo(turn), turnSettings(writerInUse())),
  gateByReader: (turn, { onFeelings }) =>
    withJournal(turn, writerInUse(), (asking) =>
      client.call({ type: 'script', ...asking }, (update) => {
        noteStatus(update);
        if (update.type === 'feelings') onFeelings?.(update.feelings);
      }),
    ),
  write: (turn, writer, following, unwanted) =>
    withJournal(turn, writer, (asking) =>
      requestReply({ ...asking, unwanted }, following).catch((error: unknown) => {
        if (writer.kind === 'listener' && isLargeInUse()) failModels(error);
        throw error;
      }),
    ),
  remember(turn, writer) {
    const messages = messagesUpTo(turn, true);
    if (messages.length === 0) return;
    // Memory is a cache: if this fails, the next turn encodes what is missing.
    client
      .call({ type: 'remember', messages, ...turnSettings(writer) }, noteStatus)
      .catch(() => undefined);
  },
  pause: () => new Promise((resolve) => setTimeout(resolve, STREAM_PAUSE_MS)),
});

export const repliesStore = scheduler.store;
export const { send, edit, answer, correct, stopReply } = actionsOf(scheduler);

/** Whether a reply that is asked for now has the models that it needs. */
export function useCanWrite(isOnDevice = false): boolean {
  useStore(modelsStore, ({ phase }) => phase);
  useStore(readerStore);
  useStore(remoteStore);
  useStore(paperStore);
  return canWrite(writerInUse(isOnDevice));
}

function update(): void {
  scheduler.update();
}

async function loadGate(): Promise<void> {
  gate ??= await import('./gate').catch(() => undefined);
  update();
}

export function startReplying(): void {
  void loadGate();
  for (const store of [readerStore, remoteStore, paperStore]) store.subscribe(update);
  modelsStore.subscribe((now, before) => {
    if (now.phase !== before.phase) update();
  });
  conversationStore.subscribe((now, before) => {
    if (!gate && now.turns.length > before.turns.length) void loadGate();
    update();
  });
}
