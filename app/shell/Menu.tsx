/** The way to the other screens, and to a private conversation. */
import type { JSX, MouseEvent } from 'react';
import { useStore } from 'zustand';
import { conversationStore, newConversation } from '../chat/conversation';
import { makePrivate, mayLeave } from '../chat/forgetting';
import { goToChat, isOffered, routeStore, SCREENS } from './route';
import { Dialog } from '../ui/Dialog';

function closeOnChoice({ target, currentTarget }: MouseEvent): void {
  if (target instanceof Element && target.closest('a, button'))
    currentTarget.closest('dialog')?.close();
}

async function confirmPrivate(): Promise<void> {
  if (!confirm('Erase the saved copy of this conversation? It then lasts only until you leave it.'))
    return;
  if (await makePrivate()) goToChat();
  else alert('This browser would not erase the saved copy, so the conversation is not private.');
}

export function Menu(): JSX.Element {
  const { screen } = useStore(routeStore);
  const isStored = useStore(
    conversationStore,
    ({ turns, isPrivate }) => turns.length > 0 && !isPrivate,
  );
  return (
    <Dialog label="Menu" title="Menu" className="quiet">
      <nav className="menu" aria-label="Screens" onClick={closeOnChoice}>
        {Object.entries({ '': 'Chat', ...SCREENS })
          .filter(([name]) => isOffered(name) && name !== 'diagnostics')
          .map(([name, title]) => (
            <a
              key={name}
              href={`#${name}`}
              aria-current={name === (screen ?? '') ? 'page' : undefined}
            >
              {title}
            </a>
          ))}
        <hr />
        <button
          onClick={() => {
            if (mayLeave()) void newConversation(true).then(goToChat);
          }}
        >
          New private conversation
        </button>
        {isStored && <button onClick={() => void confirmPrivate()}>Make this one private</button>}
      </nav>
    </Dialog>
  );
}
