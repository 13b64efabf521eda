/** One turn: the person's message, its feeling, and the reply in whatever state it is. */
import { memo, type JSX } from 'react';
import { useStore } from 'zustand';
import type { Place } from '../../workers/protocol';
import { withLinks } from '../../workers/safety/lines';
import { send } from '../chat/conversation';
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

/** The protocol's own words, in which each number and site can be tapped. */
function Linked({ wording }: { wording: string }): JSX.Element[] {
  return withLinks(wording).map(({ text, href }, index) =>
    href ? (
      <a
        key={index}
        href={href}
        rel="noreferrer"
        target={href.startsWith('https') ? '_blank' : undefined}
      >
        {text}
      </a>
    ) : (
      <span key={index}>{text}</span>
    ),
  );
}

/** The ways out of the protocol, as words that it understands. */
function WayBack({ place }: { place: Place }): JSX.Element | null {
  const isFirst = place.done[0] === place.step;
  if (place.path === 'danger' && !isFirst) return null;
  const words = isFirst ? "That's not what I meant" : 'Can we talk about something else?';
  return (
    <button className="quiet" onClick={() => void send(words)}>
      {words}
    </button>
  );
}

function ReplyView({ turn, isLast }: Props): JSX.Element {
  const isWriting = useStore(repliesStore, ({ writing }) => writing?.turn === turn.id);
  const failure = useStore(repliesStore, ({ failures }) =>
    turn.reply?.source === 'safety' ? undefined : failures[turn.id],
  );
  const { reply } = turn;
  if (isWriting) return <p className="reply writing" aria-hidden />;

  const place = isLast ? reply?.place : undefined;
  const canRetry = failure !== undefined || (isLast && reply && reply.source !== 'safety');
  return (
    <>
      {reply?.content && (
        <p className="reply" data-role="assistant" data-source={reply.source}>
          {reply.source === 'local' ? reply.content : <Linked wording={reply.content} />}
        </p>
      )}
      <p className="aside">
        {failure ? `The reply failed. ${failure}` : reply?.stopped && 'Stopped.'}
        {!failure && !reply && <Waiting />}
        {canRetry && <TryAgain turn={turn} />}
        {place && <WayBack place={place} />}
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
      <div className="reading">
        {turn.feelings && <FeelingChip turn={turn} feelings={turn.feelings} />}
      </div>
      <ReplyView turn={turn} isLast={isLast} />
    </div>
  );
});
