/** The header's buttons while the chat is showing. */
import { lazy, type JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/IconButton';
import { startConversation } from './route';

const Menu = lazy(() => import('./Menu'));

export function ChatActions(): JSX.Element {
  const isFresh = useStore(
    conversationStore,
    ({ turns, isPrivate }) => turns.length === 0 && !isPrivate,
  );
  return (
    <>
      {!isFresh && (
        <IconButton
          icon="new"
          label="New conversation"
          className="quiet without-sidebar"
          onClick={() => {
            startConversation();
          }}
        />
      )}
      <Dialog icon="more" label="Menu" title="This conversation" className="quiet">
        <Menu />
      </Dialog>
    </>
  );
}
