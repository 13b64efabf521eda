/** When Attune locks: on a tap, on closing, and after a time away, in every tab. */
import * as z from 'zod/mini';
import { disconnect, lockStore, setKey, tryConnecting } from '../storage/connection';
import { preference } from '../storage/preferences';
import { onNews, tellOtherTabs } from '../storage/tabs';

/** 0 locks as soon as the page is out of sight. */
export const AWAY_CHOICES = [0, 1, 5, 15, 60];
const DEFAULT_MINUTES = 5;
const CHECK_MS = 2000;

export const awayChoice = preference('lock-after.v1', z.literal(AWAY_CHOICES));
export const awayMinutes = (): number => awayChoice.get() ?? DEFAULT_MINUTES;

/** Use of any tab counts for them all. */
const lastUseOfAny = preference('last-use.v1', z.number());
let lastUse = 0;

export function noteActivity(): void {
  if (Math.abs(Date.now() - lastUse) < CHECK_MS) return;
  lastUse = Date.now();
  lastUseOfAny.set(lastUse);
}

const isUnlocked = (): boolean => lockStore.getState().status === 'unlocked';

/** A write that is cut off is held in the tab, and made after the next unlock. */
function lockThisTab(): void {
  if (!isUnlocked()) return;
  setKey(undefined);
  lockStore.setState({ status: 'locked' });
}

export function lockNow(): void {
  lockThisTab();
  tellOtherTabs({ type: 'locked' });
}

function lockIfAway(): void {
  if (!isUnlocked()) return;
  // A clock that was set back must not keep it open.
  const since = (time = 0): number => Math.abs(Date.now() - time);
  const awayMs = Math.min(since(lastUse), since(lastUseOfAny.get()));
  // A page that stays in sight is given the default, when the choice is to lock on leaving it.
  if (awayMs >= 60_000 * (awayMinutes() || DEFAULT_MINUTES)) lockNow();
}

/** Finds out whether there is a lock. If storage fails, the next read or write does. */
function look(): void {
  tryConnecting().catch(() => undefined);
}

export function startLocking(): void {
  look();
  onNews(({ type }) => {
    if (type === 'locked') lockThisTab();
    if (type !== 'passcode-changed') return;
    disconnect();
    look();
  });
  // The page may be kept for the Back button.
  addEventListener('pagehide', lockThisTab);
  // Timers stop while a device sleeps, so coming back and the first touch check too.
  setInterval(lockIfAway, CHECK_MS);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden && isUnlocked() && awayMinutes() === 0) lockNow();
    else lockIfAway();
  });
  const onUse = (): void => {
    lockIfAway();
    if (isUnlocked()) noteActivity();
  };
  for (const name of ['pointerdown', 'keydown', 'input', 'wheel'])
    addEventListener(name, onUse, { capture: true, passive: true });
}
