/** One line on what becomes of the conversation, with the one thing to do about it. */
import { useEffect, type JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { storageStore } from '../storage/database';
import { erasedStore, quickExit, startPrivate } from './erase';

const UNDOABLE_MS = 60_000;

interface LineProps {
  text: string;
  action: string;
  onAct: () => Promise<void>;
}

function Line({ text, action, onAct }: LineProps): JSX.Element {
  return (
    <p className="destination" role="status">
      <span>{text}</span>
      <button
        className="link"
        onClick={({ detail: clicks }) => {
          // The second half of a double tap was meant for what was here before.
          if (clicks <= 1) void onAct();
        }}
      >
        {action}
      </button>
    </p>
  );
}

function forgetErased(): void {
  erasedStore.setState({ erased: undefined });
}

export function Keeping(): JSX.Element | null {
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isEmpty = useStore(conversationStore, ({ id, turns }) => !!id && turns.length === 0);
  const hasNoStorage = useStore(storageStore).problem === 'absent';
  const { erased } = useStore(erasedStore);
  useEffect(() => {
    if (!erased) return undefined;
    // The widget has one conversation, so a new message ends the undo.
    const timer = setTimeout(forgetErased, erased.undo && !isEmpty ? 0 : UNDOABLE_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [erased, isEmpty]);

  if (erased?.undo) return <Line text="Conversation erased." action="Undo" onAct={erased.undo} />;
  if (erased)
    return (
      <p className="notice problem" role="alert">
        This browser would not erase the conversation.
      </p>
    );
  if (isPrivate || hasNoStorage) {
    const text = `${isPrivate ? 'Private' : 'Not saved'}: gone if you reload or leave.`;
    return <Line text={text} action="Quick exit" onAct={quickExit} />;
  }
  return isEmpty ? (
    <Line text="On a shared computer?" action="Talk privately" onAct={startPrivate} />
  ) : null;
}
