/** The chat screen. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore, newConversation } from '../chat/conversation';
import { About } from './About';
import { Composer } from './Composer';
import { ModelsNotice } from './ModelsNotice';
import { Transcript } from './Transcript';

export function App(): JSX.Element {
  const isEmpty = useStore(conversationStore, ({ turns }) => turns.length === 0);
  const storageProblem = useStore(conversationStore, (state) => state.storageProblem);
  return (
    <div className="app">
      <header className="column">
        <h1>Attune</h1>
        <button className="quiet" disabled={isEmpty} onClick={() => void newConversation()}>
          New conversation
        </button>
        <About />
      </header>
      <Transcript />
      <footer className="column">
        {storageProblem && (
          <p className="notice problem" role="alert">
            {storageProblem}
          </p>
        )}
        <ModelsNotice />
        <Composer />
        <p className="disclosure">
          Attune is an AI, not a person or a crisis service. In a crisis,{' '}
          <a href="https://findahelpline.com" target="_blank" rel="noreferrer">
            find a helpline
          </a>
          .
        </p>
      </footer>
    </div>
  );
}
