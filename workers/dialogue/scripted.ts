/** The part of a turn that needs only the reader: the gate, and then the companion. */
import type { Reply } from '../../common/conversation';
import type { Knowledge } from '../../companion/answers';
import { Companion } from '../../companion/companion';
import { standingIn } from '../../companion/history';
import type { Models } from '../weights/runtime';
import type { Screener } from './screening';

type Screening = Pick<Screener, 'guard' | 'understand' | 'notesFor'>;

export async function companionFor(
  screener: Screening,
  models: Models,
  known: Knowledge,
): Promise<Companion> {
  const { messages } = known;
  const { held } = standingIn(messages);
  const heard = await screener.understand(models, messages);
  const heardBefore =
    held === undefined ? undefined : await screener.understand(models, messages.slice(0, held + 1));
  return new Companion({ ...known, heard, heardBefore });
}

/** The written reply to the last message, or nothing if a writer is to answer it. */
export async function scriptedReply(
  screener: Screening,
  models: Models,
  known: Knowledge,
): Promise<Reply | undefined> {
  const { messages, setting, notes = [] } = known;
  const gated = await screener.guard(models, messages, setting);
  if (gated?.source === 'safety') {
    // The gate ends a check itself where a remote model would have nothing to answer. An exercise has.
    const onDevice = { ...setting, isRemote: false };
    const isForWantOfAWriter = !gated.place && !(await screener.guard(models, messages, onDevice));
    if (!isForWantOfAWriter) return gated;
  }
  const answer = async (screened: string[]): Promise<Reply | undefined> => {
    const companion = await companionFor(screener, models, { ...known, notes: screened });
    return gated?.source === 'script' ? companion.after(gated) : (companion.answer() ?? gated);
  };
  const reply = await answer([]);
  // Screening every note takes a while, and only this answer quotes them.
  if (reply?.activity?.name !== 'remember') return reply;
  return answer(await screener.notesFor(models, notes));
}
