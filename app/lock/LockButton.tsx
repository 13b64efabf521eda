/** Locks every tab. It shows only where there is a passcode. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { lockStore } from '../storage/connection';
import { lockNow } from './locking';

export function LockButton({ className = 'quiet' }: { className?: string }): JSX.Element | null {
  if (useStore(lockStore).status !== 'unlocked') return null;
  return (
    <button className={className} onClick={lockNow}>
      Lock
    </button>
  );
}
