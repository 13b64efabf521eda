/** What the person should know about storage, and about a new version. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { mayLeave } from '../chat/forgetting';
import { storageStore, type StorageProblem } from '../storage/database';
import { updateStore } from '../offline/updates';
import { BRAND_NAME } from '../ui/Brand';
import { IS_WIDGET } from '../widget/embedding';

const PROBLEMS: Record<StorageProblem, string> = {
  absent: `This browser gives ${BRAND_NAME} no storage, so nothing is kept once you reload or close this tab.`,
  newer: `Your conversations were saved by a newer ${BRAND_NAME}, and are left untouched. Nothing new is kept until this one is updated.`,
  full: 'Storage is full, so new messages will be gone when you leave. Export them, or delete a conversation to make room.',
  crowded: `Storage was full, so ${BRAND_NAME} cleared its caches to keep your words. It may need to download the models again.`,
  failing: `This browser is not letting ${BRAND_NAME} read or save. New messages may be gone when you leave.`,
};

export function StorageNotice(): JSX.Element | null {
  const { problem } = useStore(storageStore);
  // The widget says so in its own bar.
  if (!problem || (IS_WIDGET && problem === 'absent')) return null;
  return (
    <div className="notice problem" role="alert">
      <p>
        {PROBLEMS[problem]} {!IS_WIDGET && <a href="#data">Export</a>}
      </p>
    </div>
  );
}

export function UpdateNotice(): JSX.Element | null {
  const { accept, isUnreachable } = useStore(updateStore);
  if (!accept) return null;
  return (
    <div className="notice" role="status">
      <p>
        A new version of {BRAND_NAME} is ready.
        {isUnreachable && ' Connect first: it may need new models.'}
      </p>
      <button
        className="quiet"
        onClick={() => {
          updateStore.setState({ accept: undefined });
        }}
      >
        Later
      </button>
      <button
        className="solid"
        onClick={() => {
          if (mayLeave()) void accept();
        }}
      >
        Update
      </button>
    </div>
  );
}
