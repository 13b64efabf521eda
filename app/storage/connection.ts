/** This tab's connection to storage, and the key to it. While it is locked, its users wait. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { exclusively, openStorage } from './opening';
import { closePersonal, openPersonal } from './personal-values';
import { preference } from './preferences';
import type { Table, Unlocked } from './table';

/** Only a hint, so that the right screen shows before the database has opened. */
const hasLock = preference('lock.v1', z.literal(true));

export type LockStatus = 'none' | 'locked' | 'unlocked';

export const lockStore = createStore<{ status: LockStatus }>(() => ({
  status: hasLock.get() ? 'locked' : 'none',
}));

/** The secret for the worker's segment memory. */
export const secretStore = createStore<{ secret: string | undefined }>(() => ({
  secret: undefined,
}));

let unlocked: Unlocked | undefined;
/** Resolves with nothing if storage is locked. */
let opening: Promise<Table | undefined> | undefined;
let current: Table | undefined;
let isClosed = false;
/** Those who found it locked, and will try again after the next `disconnect`. */
const waiters = new Set<() => void>();

function forgetSecrets(): void {
  closePersonal();
  secretStore.setState({ secret: undefined });
}

async function open(): Promise<Table | undefined> {
  const key = unlocked;
  const opened = isClosed ? undefined : await openStorage(key);
  if (isClosed || key !== unlocked) {
    // It was closed, locked or unlocked meanwhile, and whoever waits for it will ask again.
    opened?.table.database.close();
    return undefined;
  }
  const status = !opened ? 'locked' : opened.table.unlocked ? 'unlocked' : 'none';
  if (status !== 'unlocked') unlocked = undefined;
  hasLock.set(status === 'none' ? undefined : true);
  if (!opened) forgetSecrets();
  else if (opened.secrets[0] !== secretStore.getState().secret) {
    await openPersonal(opened.secrets);
    secretStore.setState({ secret: opened.secrets[0] });
  }
  if (status === 'unlocked' && key !== unlocked) {
    opened?.table.database.close();
    forgetSecrets();
    return undefined;
  }
  lockStore.setState({ status });
  return (current = opened?.table);
}

/** Opens storage if need be. Gives nothing if it is locked or closed. */
export async function tryConnecting(): Promise<Table | undefined> {
  if (isClosed) return undefined;
  const own = (opening ??= exclusively(open));
  try {
    const table = await own;
    if (opening === own) return table;
    table?.database.close();
  } catch (error) {
    if (opening === own) disconnect();
    throw error;
  }
  return tryConnecting();
}

/** Waits while storage is locked. Gives nothing once it is closed. */
export async function connect(): Promise<Table | undefined> {
  for (;;) {
    let wake = (): void => undefined;
    const disconnected = new Promise<void>((resolve) => waiters.add((wake = resolve)));
    try {
      const table = await tryConnecting();
      if (table || isClosed) return table;
      await disconnected;
    } finally {
      waiters.delete(wake);
    }
  }
}

/** The next action opens storage again. With `failed`, only if that is still the table in use. */
export function disconnect(failed?: Table): void {
  if (failed && failed !== current) return;
  current?.database.close();
  opening = current = undefined;
  for (const wake of waiters) wake();
}

export function setKey(key: Unlocked | undefined): void {
  unlocked = key;
  if (!key) forgetSecrets();
  disconnect();
}

/** For the rest of this visit. */
export async function closeDatabase(): Promise<void> {
  const last = opening;
  isClosed = true;
  setKey(undefined);
  (await last?.catch(() => undefined))?.database.close();
}
