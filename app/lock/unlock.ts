/** Checking a passcode, with a wait after several wrong ones. */
import * as z from 'zod/mini';
import { InputError } from '../../common/errors';
import { setKey, tryConnecting } from '../storage/connection';
import { ENCRYPTED_DATABASE, exclusively, lockRecordIn } from '../storage/opening';
import { preference } from '../storage/preferences';
import type { Unlocked } from '../storage/table';
import { BRAND_NAME } from '../ui/Brand';
import { headerSchema, keyFor } from './passcode';
import { noteActivity } from './locking';

const FREE_TRIES = 5;
const FIRST_WAIT_S = 30;
const LONGEST_WAIT_S = 15 * 60;

/** It slows someone who has the screen. Someone who has the files is slowed by PBKDF2 alone. */
const wrongTries = preference('wrong-tries.v1', z.object({ count: z.number(), at: z.number() }));

function secondsToWait(): number {
  const { count = 0, at = 0 } = wrongTries.get() ?? {};
  if (count < FREE_TRIES) return 0;
  const wait = Math.min(FIRST_WAIT_S * 2 ** (count - FREE_TRIES), LONGEST_WAIT_S);
  // A clock that was set back must not make it longer.
  return Math.ceil(wait - Math.abs(Date.now() - at) / 1000);
}

function unreadable(): never {
  throw new InputError(
    `This browser is not letting ${BRAND_NAME} read what it has stored. Try again.`,
  );
}

/** Gives the key, or nothing if there is no lock any more. Throws for a wrong passcode. */
export async function checkPasscode(passcode: string): Promise<Unlocked | undefined> {
  const seconds = secondsToWait();
  if (seconds > 0) {
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} seconds`;
    throw new InputError(`Too many wrong tries. Try again in ${wait}.`);
  }
  const stored = await exclusively(() => lockRecordIn(ENCRYPTED_DATABASE)).catch(unreadable);
  if (!stored) return undefined;
  const header = headerSchema.safeParse(stored).data;
  if (!header) throw new InputError(`The lock is damaged, or was set by a newer ${BRAND_NAME}.`);
  const unlocked = await keyFor(header, passcode);
  wrongTries.set(
    unlocked ? undefined : { count: (wrongTries.get()?.count ?? 0) + 1, at: Date.now() },
  );
  if (!unlocked) throw new InputError('That is not the passcode.');
  return unlocked;
}

export async function unlock(passcode: string): Promise<void> {
  setKey(await checkPasscode(passcode));
  noteActivity();
  await tryConnecting().catch(() => {
    setKey(undefined);
    unreadable();
  });
}
