/** What can be done with the open conversation, and the way to a private one. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { makePrivate } from '../chat/forgetting';
import { deleteWithUndo } from '../conversations/deletions';
import { BRAND_NAME } from '../ui/Brand';
import { MenuItem } from '../ui/MenuItem';
import { navigate, startConversation } from './route';

async function confirmPrivate(): Promise<void> {
  if (!confirm('Erase the saved copy of this conversation? It then lasts only until you leave it.'))
    return;
  if (!(await makePrivate()))
    alert('This browser would not erase the saved copy, so the conversation is not private.');
}

async function deleteOpen(id: string, lastAt: number): Promise<void> {
  if (!(await deleteWithUndo({ id, keys: [], lastAt })))
    alert('This browser would not delete the conversation.');
}

export default function Menu(): JSX.Element {
  const { id, turns, isPrivate } = useStore(conversationStore);
  const last = isPrivate ? undefined : turns.at(-1);
  return (
    <div className="menu">
      <MenuItem
        icon="private"
        title="New private conversation"
        detail="Never saved, and gone when you leave it"
        onChoose={() => {
          startConversation(true);
        }}
      />
      <MenuItem
        icon="keep"
        title={`What ${BRAND_NAME} knows`}
        detail="The notes that you have asked it to keep"
        onChoose={() => {
          navigate('#notes');
        }}
      />
      {id && last && (
        <>
          <MenuItem
            icon="lock"
            title="Make this one private"
            detail="Erase the saved copy, and go on talking"
            onChoose={confirmPrivate}
          />
          <MenuItem
            icon="bin"
            title="Delete this conversation"
            detail="You can undo it"
            onChoose={() => deleteOpen(id, last.sentAt)}
          />
        </>
      )}
    </div>
  );
}
