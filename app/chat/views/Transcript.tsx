/** The conversation, or a welcome while it is empty or covered. */
import { Fragment, useEffect, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { AI_NOTICE, noticeSchedule } from '../../../safety/notice';
import { conversationStore, refresh } from '../conversation';
import { coverStore, uncover } from '../cover';
import { remoteStore } from '../remote';
import { appleDevice } from '../../storage/persistence';
import type { Turn } from '../../storage/records';
import { IS_EXPOSED, IS_WIDGET, widgetStore } from '../../widget/embedding';
import { isFocusLost } from '../../ui/focus';
import { TurnView } from './TurnView';
import { useFollow } from './use-follow';

/** The turns drawn at first, and added by each "Show earlier messages". */
const PAGE_TURNS = 40;

/** When the turn a page before the first `count` was sent, or 0 if there is none. */
const pageBefore = (turns: Turn[], count: number): number => turns[count - PAGE_TURNS]?.sentAt ?? 0;

function Welcome({ isCovered }: { isCovered: boolean }): JSX.Element {
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isRemote = useStore(remoteStore, ({ isOn }) => isOn) && !isPrivate;
  const { greeting = 'What’s on your mind?' } = useStore(widgetStore);
  return (
    <div className="welcome">
      <h2>{isCovered ? 'Welcome back. How are you doing now?' : greeting}</h2>
      <p>
        Take your time.
        {IS_EXPOSED
          ? ' This site is able to read what you write.'
          : !isRemote && ' What you write stays on this device.'}
      </p>
      {!isCovered && !IS_WIDGET && appleDevice() === 'installed' && (
        <a className="small" href="#data">
          Bring your conversations from Safari
        </a>
      )}
    </div>
  );
}

export function Transcript(): JSX.Element {
  const { id, turns, hasEarlier, unread } = useStore(conversationStore);
  const { until } = useStore(coverStore);
  const [from, setFrom] = useState(pageBefore(turns, turns.length));
  const shown = turns.filter(({ sentAt }) => sentAt > until && sentAt >= from);
  const lastTurn = turns.at(-1)?.id;
  const view = useFollow(lastTurn);
  const isNoticeDue = noticeSchedule();

  useEffect(() => {
    if (isFocusLost()) view.current?.focus();
  }, [view]);

  async function showEarlier(): Promise<void> {
    if (hasEarlier && turns.length - shown.length < PAGE_TURNS) await refresh(PAGE_TURNS);
    const loaded = conversationStore.getState().turns;
    setFrom(pageBefore(loaded, loaded.length - shown.length));
    uncover();
  }

  return (
    <main ref={view} tabIndex={-1}>
      <div className="column">
        {id !== undefined && shown.length === 0 && <Welcome isCovered={turns.length > 0} />}
        {(hasEarlier || shown.length < turns.length) && (
          <p className="interlude">
            <button className="quiet" onClick={() => void showEarlier()}>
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
        {unread > 0 && (
          <p className="interlude" role="status">
            {unread === 1 ? 'One message here is' : `${unread} messages here are`} damaged or from a
            newer Attune, and can’t be shown.{' '}
            {!IS_WIDGET && 'The JSON export still has everything.'}
          </p>
        )}
      </div>
    </main>
  );
}
