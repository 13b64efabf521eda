/** Making, changing and deleting check-ins, and having the gate read their notes. */
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { MAX_MESSAGE_CHARACTERS, type Message, type Reply } from '../../common/conversation';
import { InputError } from '../../common/errors';
import type { Word } from '../../common/families';
import { gateByRules } from '../chat/gate';
import { client, readerStore } from '../chat/models';
import { countrySetting } from '../help/country';
import { askToPersist } from '../storage/persistence';
import { personal } from '../storage/preferences';
import { offerUndo } from '../ui/undo';
import { checkInSchema, storedCheckIns, type CheckIn } from './check-ins';
import { showConcern, type Concern } from './ConcernDialog';

/** Each change starts from the result of the last. */
const inOrder = pLimit(1);
/** One note at a time, so that a message in the chat never waits behind many. */
const oneAtATime = pLimit(1);

const PASSAGES = new RegExp(`[^]{1,${MAX_MESSAGE_CHARACTERS}}`, 'gu');

const stored = async (id: string): Promise<CheckIn | undefined> =>
  (await storedCheckIns.list()).find((each) => each.id === id);

function save(checkIn: CheckIn, change: Partial<CheckIn>): Promise<CheckIn> {
  return inOrder(async () => {
    const changed = { ...((await stored(checkIn.id)) ?? checkIn), ...change };
    await storedCheckIns.put(changed);
    return changed;
  });
}

export async function saveFeeling(checkIn: CheckIn, feeling: Word): Promise<void> {
  await save(checkIn, { feeling, moodName: undefined });
  void askToPersist();
}

function readerIsReady(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!readerStore.getState().isReady) return;
      stop();
      resolve();
    };
    const stop = readerStore.subscribe(check);
    check();
  });
}

async function concernIn(note: string, by: 'rules' | 'reader'): Promise<Concern | undefined> {
  const setting = { ...countrySetting(), kept: 'in-browser' } as const;
  for (const passage of note.match(PASSAGES) ?? []) {
    const messages: Message[] = [{ role: 'user', content: passage }];
    const reply: Reply | undefined =
      by === 'rules'
        ? gateByRules(messages, setting)
        : await client.call({ type: 'script', messages, setting });
    if (reply?.source === 'safety') return { passage, reply };
  }
  return undefined;
}

/** The rules answer alone while there is no reader, but only the reader can let a note by. */
async function readNote(note: string): Promise<Concern | undefined> {
  const ruled = await concernIn(note, 'rules');
  if (ruled && !readerStore.getState().isReady) return ruled;
  await readerIsReady();
  const reading = oneAtATime(() => concernIn(note, 'reader'));
  return ruled ? ((await reading.catch(() => undefined)) ?? ruled) : reading;
}

/** The notes that are with the gate now. */
const waiting = new Set<string>();

/** A note that could not be read keeps no verdict, and is tried again when the journal next shows it. */
async function screen({ id, note, verdict }: CheckIn, isAnswered: boolean): Promise<void> {
  if (!note || verdict || waiting.has(id + note)) return;
  waiting.add(id + note);
  try {
    const concern = await readNote(note);
    if (concern && isAnswered) showConcern(concern);
    await inOrder(async () => {
      const now = await stored(id);
      if (now?.note === note)
        await storedCheckIns.put({ ...now, verdict: concern ? 'held' : 'passed' });
    });
  } catch {
    // The worker has failed, which the chat reports.
  } finally {
    waiting.delete(id + note);
  }
}

/** A note that is being typed. It is a draft, so that the gate does not answer half a sentence. */
export const noteDraft = personal(
  'check-in-draft.v1',
  z.object({ checkIn: checkInSchema, text: z.string() }),
);

/** Puts the draft into its check-in. One that a reload or the lock cut off is found here later. */
export async function saveNote(): Promise<void> {
  const draft = noteDraft.get();
  if (!draft) return;
  const note = draft.text.trim() || undefined;
  const saved = await save(draft.checkIn, { note, verdict: undefined });
  if (noteDraft.get()?.text === draft.text) noteDraft.set(undefined);
  void screen(saved, true);
}

/** An imported note may be years old, so it is held back from lists but gets no answer. */
export function screenUnread(checkIns: CheckIn[]): void {
  for (const checkIn of checkIns) void screen(checkIn, !checkIn.isImported);
}

export function deleteCheckIn(id: string): Promise<void> {
  return inOrder(async () => {
    const checkIn = await stored(id);
    if (!checkIn) return;
    if (!(await storedCheckIns.delete(id)))
      throw new InputError('This browser would not delete the check-in.');
    offerUndo({ text: 'Check-in deleted.', undo: () => save(checkIn, {}) });
  });
}
