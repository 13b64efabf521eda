/** The frame around every screen. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore, newConversation } from '../chat/conversation';
import { mayLeave } from '../chat/forgetting';
import { eraseStore } from './erase';
import { goToChat, routeStore } from './route';
import { Chat } from '../chat/views/Chat';
import { Erased } from './Erased';
import { Help } from '../help/Help';
import { LockButton } from '../lock/LockButton';
import { Menu } from './Menu';
import { Screen } from './Screen';

function NewConversation(): JSX.Element {
  const isFresh = useStore(
    conversationStore,
    ({ turns, isPrivate }) => turns.length === 0 && !isPrivate,
  );
  return (
    <button
      className="quiet"
      aria-label="New conversation"
      disabled={isFresh}
      onClick={() => {
        if (mayLeave()) void newConversation().then(goToChat);
      }}
    >
      New<span className="when-wide"> conversation</span>
    </button>
  );
}

export function App(): JSX.Element {
  const { screen } = useStore(routeStore);
  const { phase } = useStore(eraseStore);
  if (phase !== 'in-use') return <Erased phase={phase} />;
  return (
    <div className="app">
      <header className="column">
        <h1>
          <a href="#">Attune</a>
        </h1>
        <NewConversation />
        <LockButton />
        <Menu />
        <Help />
      </header>
      {screen ? <Screen key={screen} name={screen} /> : <Chat />}
    </div>
  );
}
