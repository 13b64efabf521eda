/** The conversation, or a welcome while it is empty. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { backToPrevious, conversationStore } from '../chat/conversation';
import { TurnView } from './TurnView';
import { useFollow } from './use-follow';

export function Transcript(): JSX.Element {
  const { place, turns } = useStore(conversationStore);
  const lastTurn = turns.at(-1)?.id;
  const view = useFollow(lastTurn);
  return (
    <main ref={view}>
      <div className="column">
        {place && turns.length === 0 && (
          <div className="welcome">
            <h2>What&rsquo;s on your mind?</h2>
            <p>Take your time. What you write stays on this device.</p>
            {place.previous !== undefined && (
              <button className="quiet" onClick={() => void backToPrevious()}>
                Back to the last one
              </button>
            )}
          </div>
        )}
        <div role="log" aria-label="Conversation">
          {turns.map((turn) => (
            <TurnView key={turn.id} turn={turn} isLast={turn.id === lastTurn} />
          ))}
        </div>
      </div>
    </main>
  );
}
