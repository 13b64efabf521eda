/** One turn: the person's message, its feeling, and the reply in whatever state it is. */
import { memo, type JSX } from 'react';
import { useStore } from 'zustand';
import { modelsStore } from '../chat/models';
import { answer, repliesStore } from '../chat/replies';
import type { Turn } from '../chat/transcripts';
import { FeelingChip } from './FeelingChip';
import { timeLeft } from './time-left';

interface Props {
  turn: Turn;
  isLast: boolean;
}

function Waiting(): JSX.Element {
  const models = useStore(modelsStore);
  if (models.phase === 'ready') return <>Attune will answer this next.</>;
  return (
    <span>
      Attune will answer when it is ready
      {/* A screen reader would otherwise read out every change. */}
      {models.phase === 'loading' && (
        <span aria-live="off"> ({timeLeft(models.progress?.secondsLeft)})</span>
      )}
      .
    </span>
  );
}

function TryAgain({ turn }: { turn: Turn }): JSX.Element {
  const isReady = useStore(modelsStore, ({ phase }) => phase === 'ready');
  const isBusy = useStore(repliesStore, ({ writing }) => writing !== undefined);
  return (
    <button className="quiet" disabled={!isReady || isBusy} onClick={() => void answer(turn)}>
      Try again
    </button>
  );
}

function ReplyView({ turn, isLast }: Props): JSX.Element {
  const text = useStore(repliesStore, ({ writing }) =>
    writing?.turn === turn.id ? writing.text : undefined,
  );
  const failure = useStore(repliesStore, ({ failures }) => failures[turn.id]);
  const { reply } = turn;

  if (text !== undefined) {
    // Hidden from screen readers, which hear the reply once, when it is whole.
    return (
      <p className="reply writing" aria-hidden>
        {text}
      </p>
    );
  }
  return (
    <>
      {reply?.content && (
        <p className="reply" data-role="assistant">
          {reply.content}
        </p>
      )}
      <p className="aside">
        {failure ? `The reply failed. ${failure}` : reply?.stopped && 'Stopped.'}
        {!failure && !reply && <Waiting />}
        {(failure ?? (isLast && reply)) && <TryAgain turn={turn} />}
      </p>
    </>
  );
}

export const TurnView = memo(function TurnView({ turn, isLast }: Props): JSX.Element {
  return (
    <div className="turn">
      <p className="said" data-role="user" dir="auto">
        {turn.content}
      </p>
      <div className="reading">{turn.feelings && <FeelingChip feelings={turn.feelings} />}</div>
      <ReplyView turn={turn} isLast={isLast} />
    </div>
  );
});
