/** The chat screen. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { AI_NOTICE } from '../../workers/safety/notice';
import { conversationStore, newConversation } from '../chat/conversation';
import { About } from './About';
import { Composer } from './Composer';
import { Help } from './Help';
import { ModelsNotice } from './ModelsNotice';
import { Transcript } from './Transcript';

export function App(): JSX.Element {
  const isEmpty = useStore(conversationStore, ({ turns }) => turns.length === 0);
  const storageProblem = useStore(conversationStore, (state) => state.storageProblem);
  return (
    <div className="app">
      <header className="column">
        <h1>Attune</h1>
        <button
          className="quiet"
          aria-label="New conversation"
          disabled={isEmpty}
          onClick={() => void newConversation()}
        >
          New<span className="when-wide"> conversation</span>
        </button>
        <About />
        <Help />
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
        <p className="disclosure">{AI_NOTICE}</p>
      </footer>
    </div>
  );
}
