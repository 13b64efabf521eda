/**
 * Setting, changing and removing the passcode. Each takes effect in one transaction on the encrypted
 * database, and `openStorage` then deletes whichever database lost, now or after a crash.
 */
import { newSecret } from '../../common/cipher';
import { InputError } from '../../common/errors';
import { disconnect, setKey } from '../storage/connection';
import { dropMemory, reading, storageStore, writing } from '../storage/database';
import { hasUnsaved, saveHeld } from '../storage/held';
import {
  COPY_MARK,
  DATABASE,
  ENCRYPTED_DATABASE,
  secretsIn,
  withDatabase,
} from '../storage/opening';
import { LOCK_KEY, SECRETS_KEY, type Entry } from '../storage/records';
import { encrypted, Table, type Unlocked } from '../storage/table';
import { tellOtherTabs } from '../storage/tabs';
import { BRAND_NAME } from '../ui/Brand';
import { noteActivity } from './locking';
import { newKey } from './passcode';
import { checkPasscode } from './unlock';

/** Runs `action` only on the lock that `expected` opens, or with none on storage that has no lock. */
async function changeLock(
  expected: Unlocked | undefined,
  action: (table: Table) => Promise<void>,
): Promise<void> {
  const isChanged = await writing(async (table) => {
    if (table.unlocked?.salt !== expected?.salt)
      throw new InputError('The lock has been changed in another tab.');
    await action(table);
  });
  if (!isChanged) {
    const isFull = storageStore.getState().problem === 'full';
    if (isFull && !hasUnsaved()) storageStore.setState({ problem: 'crowded' });
    const cause = isFull ? 'has no room for a second copy' : `is not letting ${BRAND_NAME} save`;
    throw new InputError(`Nothing was changed. This browser ${cause}.`);
  }
  tellOtherTabs({ type: 'passcode-changed' });
  if (!(await reading(() => Promise.resolve(true))))
    throw new InputError(
      `It is done, but the old copy could not be deleted yet. Reload ${BRAND_NAME}.`,
    );
  await saveHeld();
}

async function encryptAll(passcode: string, old: Unlocked | undefined): Promise<void> {
  const { header, unlocked } = await newKey(passcode);
  await changeLock(old, async (table) => {
    // Whoever could read the old secret must not be able to read what is written from now on.
    const secrets: Entry = [SECRETS_KEY, [newSecret(), ...(await secretsIn(table))]];
    const puts = await encrypted([...(await table.entries()), secrets], unlocked);
    puts.push([LOCK_KEY, header]);
    if (old) await table.commitAsIs({ clear: true, puts });
    else {
      await dropMemory();
      await table.commitAsIs({ puts: [COPY_MARK] });
      await withDatabase(ENCRYPTED_DATABASE, (empty) => new Table(empty).commitAsIs({ puts }));
    }
    noteActivity();
    setKey(unlocked);
  });
}

async function keyOfLock(passcode: string): Promise<Unlocked> {
  const unlocked = await checkPasscode(passcode);
  if (!unlocked) throw new InputError('The passcode has been removed in another tab.');
  return unlocked;
}

export const setPasscode = (passcode: string): Promise<void> => encryptAll(passcode, undefined);

export async function changePasscode(current: string, next: string): Promise<void> {
  await encryptAll(next, await keyOfLock(current));
}

export async function removePasscode(current: string): Promise<void> {
  await changeLock(await keyOfLock(current), async (table) => {
    const secrets: Entry = [SECRETS_KEY, await secretsIn(table)];
    const puts = [...(await table.entries()), secrets, COPY_MARK];
    await withDatabase(DATABASE, (empty) => new Table(empty).commitAsIs({ puts }));
    await table.commitAsIs({ clear: true });
    disconnect();
  });
}
