/** The conversation, or a welcome while it is empty or covered. */
import { Fragment, useEffect, type JSX } from 'react';
import { useStore } from 'zustand';
import { AnyFollowUps } from '../../notes/AnyFollowUps';
import type { Turn } from '../../storage/records';
import { Boundary } from '../../ui/Boundary';
import { BRAND_NAME } from '../../ui/Brand';
import { isFocusLost } from '../../ui/focus';
import { IconButton } from '../../ui/IconButton';
import { daysBetween, relativeDay } from '../../ui/when';
import { IS_WIDGET } from '../../widget/embedding';
import { conversationStore } from '../conversation';
import { originOf } from './origin';
import { TurnView } from './TurnView';
import { useFollow } from './use-follow';
import { useShownTurns } from './use-shown-turns';
import { Welcome } from './Welcome';

const BROKEN = <p className="interlude">This message could not be shown.</p>;

/** The turns whose reply was written somewhere other than the reply before it. */
function changesOfOrigin(turns: Turn[]): Set<Turn> {
  const answered = turns.filter(({ reply }) => reply?.content);
  const origins = answered.map(({ reply }) => reply && originOf(reply));
  return new Set(answered.filter((_, index) => origins[index] !== origins[index - 1]));
}

function More({ label, onClick }: { label: string; onClick: () => unknown }): JSX.Element {
  return (
    <p className="interlude">
      <button className="quiet" onClick={onClick}>
        {label}
      </button>
    </p>
  );
}

/** It opens at the message that was sent at `openAt`, or else at the end. */
export function Transcript({ openAt }: { openAt?: number | undefined }): JSX.Element {
  const { id, turns, unread } = useStore(conversationStore);
  const { shown, isCovered, showEarlier, showLater } = useShownTurns(openAt);
  const lastTurn = turns.at(-1)?.id;
  const { view, isAway, toEnd, keepingPlace } = useFollow(`scroll:${id ?? ''}`, lastTurn);
  const changes = changesOfOrigin(shown);

  useEffect(() => {
    if (isFocusLost()) view.current?.focus();
  }, [view]);

  return (
    <main ref={view} tabIndex={-1}>
      <div className="column transcript">
        {id !== undefined && (turns.length === 0 || isCovered) && <Welcome isCovered={isCovered} />}
        {showEarlier && (
          <More label="Show earlier messages" onClick={() => showEarlier(keepingPlace)} />
        )}
        <div role="log" aria-label="Conversation">
          {shown.map((turn, index) => (
            <Fragment key={turn.id}>
              {daysBetween(shown[index - 1]?.sentAt ?? 0, turn.sentAt) !== 0 && (
                <p className="day" aria-live="off">
                  {relativeDay(turn.sentAt)}
                </p>
              )}
              <Boundary fallback={BROKEN} resetKey={turn}>
                <TurnView
                  turn={turn}
                  isLast={turn.id === lastTurn}
                  isFound={turn.sentAt === openAt}
                  showsOrigin={changes.has(turn)}
                />
              </Boundary>
            </Fragment>
          ))}
        </div>
        {shown.length > 0 && !showLater && <AnyFollowUps />}
        {showLater && <More label="Show later messages" onClick={showLater} />}
        {unread > 0 && (
          <p className="interlude" role="status">
            {unread === 1 ? 'One message here is' : `${unread} messages here are`} damaged or from a
            newer {BRAND_NAME}, and can’t be shown.{' '}
            {!IS_WIDGET && 'The JSON export still has everything.'}
          </p>
        )}
        {isAway && shown.length > 0 && (
          <IconButton
            icon="down"
            label="Go to the end"
            className="outlined to-end"
            onClick={toEnd}
          />
        )}
      </div>
    </main>
  );
}
