/** What can be done with the open conversation, and the way to a private one. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { makePrivate } from '../chat/forgetting';
import { deleteWithUndo } from '../conversations/deletions';
import { BRAND_NAME } from '../ui/Brand';
import { closeDialog } from '../ui/Dialog';
import { Icon, type IconName } from '../ui/Icon';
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

interface ItemProps {
  icon: IconName;
  title: string;
  detail: string;
  onChoose: () => unknown;
}

function Item({ icon, title, detail, onChoose }: ItemProps): JSX.Element {
  return (
    <button
      className={icon === 'bin' ? 'quiet danger' : 'quiet'}
      onClick={(event) => {
        closeDialog(event);
        onChoose();
      }}
    >
      <Icon name={icon} />
      <span>
        <span>{title}</span> <span className="small">{detail}</span>
      </span>
    </button>
  );
}

export default function Menu(): JSX.Element {
  const { id, turns, isPrivate } = useStore(conversationStore);
  const last = isPrivate ? undefined : turns.at(-1);
  return (
    <div className="menu">
      <Item
        icon="private"
        title="New private conversation"
        detail="Never saved, and gone when you leave it"
        onChoose={() => {
          startConversation(true);
        }}
      />
      <Item
        icon="keep"
        title={`What ${BRAND_NAME} knows`}
        detail="The notes that you have asked it to keep"
        onChoose={() => {
          navigate('#notes');
        }}
      />
      {id && last && (
        <>
          <Item
            icon="lock"
            title="Make this one private"
            detail="Erase the saved copy, and go on talking"
            onChoose={confirmPrivate}
          />
          <Item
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
