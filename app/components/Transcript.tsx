/** The conversation, or a welcome while it is empty or covered. */
import { Fragment, type JSX } from 'react';
import { useStore } from 'zustand';
import { AI_NOTICE, noticeSchedule } from '../../workers/safety/notice';
import { backToPrevious, conversationStore } from '../chat/conversation';
import { coverStore, uncover } from '../chat/cover';
import { TurnView } from './TurnView';
import { useFollow } from './use-follow';

export function Transcript(): JSX.Element {
  const { bookmark, turns } = useStore(conversationStore);
  const { until } = useStore(coverStore);
  const shown = turns.filter(({ sentAt }) => sentAt > until);
  const isCovered = shown.length < turns.length;
  const lastTurn = turns.at(-1)?.id;
  const view = useFollow(lastTurn);
  const isNoticeDue = noticeSchedule();

  return (
    <main ref={view}>
      <div className="column">
        {bookmark && shown.length === 0 && (
          <div className="welcome">
            <h2>{isCovered ? 'Welcome back. How are you doing now?' : 'What’s on your mind?'}</h2>
            <p>Take your time. What you write stays on this device.</p>
            {!isCovered && bookmark.previous !== undefined && (
              <button className="quiet" onClick={() => void backToPrevious()}>
                Back to the last one
              </button>
            )}
          </div>
        )}
        {isCovered && (
          <p className="interlude">
            <button className="quiet" onClick={uncover}>
              Show earlier messages
            </button>
          </p>
        )}
        <div role="log" aria-label="Conversation">
          {shown.map((turn) => (
            <Fragment key={turn.id}>
              {isNoticeDue(turn.sentAt) && <p className="interlude">{AI_NOTICE}</p>}
              <TurnView turn={turn} isLast={turn.id === lastTurn} />
            </Fragment>
          ))}
        </div>
      </div>
    </main>
  );
}
