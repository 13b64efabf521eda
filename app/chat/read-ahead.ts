/**
 * Has the listener read a conversation when it is opened, and a draft when the typing pauses, so
 * that less is left to do after Send. Memory is a cache: if this fails, the turn encodes what is missing.
 */
import type { Message } from '../../common/conversation';
import { conversationStore } from './conversation';
import { draftStore } from './draft';
import { messagesUpTo, turnSettings, writerInUse } from './messages';
import { client, modelsStore, noteStatus } from './models';

const PAUSE_MS = 700;
/** The gate shares the worker, and must not wait long behind a draft. */
const MOST_DRAFT_CHARACTERS = 400;

let reading: { draft: string; stop: AbortController } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function read(): void {
  const [writer, last] = [writerInUse(), conversationStore.getState().turns.at(-1)];
  if (writer.kind !== 'listener' || modelsStore.getState().phase !== 'ready') return;
  if (last && (!last.reply || last.reply.place)) return;
  const typed = draftStore.getState().text.trim();
  const draft = typed.length > MOST_DRAFT_CHARACTERS ? '' : typed;
  const messages: Message[] = last ? messagesUpTo(last, true) : [];
  if (draft) messages.push({ role: 'user', content: draft });
  if (messages.length === 0) return;

  reading?.stop.abort();
  const { stop } = (reading = { draft, stop: new AbortController() });
  const command = { type: 'remember', messages, isDraft: draft !== '' } as const;
  client
    .call({ ...command, ...turnSettings(writer) }, noteStatus, stop.signal)
    .catch(() => undefined);
}

function readSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(read, PAUSE_MS);
}

export function startReadingAhead(): void {
  read();
  modelsStore.subscribe((now, before) => {
    if (now.phase !== before.phase) read();
  });
  draftStore.subscribe(({ text }) => {
    if (text) readSoon();
  });
  conversationStore.subscribe((now, before) => {
    if (now.id !== before.id) readSoon();
    else if (now.turns.length === before.turns.length) return;
    else clearTimeout(timer);
    // What has just been sent may be the very draft that is being read.
    if (now.turns.at(-1)?.content !== reading?.draft) reading?.stop.abort();
  });
}
