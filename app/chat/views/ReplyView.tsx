/** The reply to a turn, in whatever state it is, with what can be done about it. */
import { lazy, useState, type JSX, type MouseEvent } from 'react';
import { useStore } from 'zustand';
import { BRAND_NAME } from '../../ui/Brand';
import { conversationStore } from '../conversation';
import { lastSent } from '../messages';
import { modelsStore } from '../models';
import { remoteStore } from '../remote';
import { answer, repliesStore, useCanWrite } from '../replies';
import type { Turn } from '../../storage/records';
import { focusMessageBox } from '../../ui/focus';
import { Card } from '../../help/Card';
import { HostLine } from '../../help/OwnLines';
import { Part } from '../../ui/Boundary';
import { IconButton } from '../../ui/IconButton';
import { Choices } from './Choices';
import { CopyButton } from './CopyButton';
import { originOf } from './origin';
import { ReplyText } from './ReplyText';
import { timeLeft } from './time-left';

const Beside = lazy(() => import('../../activities/Beside'));
const WhatWasSent = lazy(() => import('./WhatWasSent'));

export interface TurnProps {
  turn: Turn;
  isLast: boolean;
  /** Whether its reply was written somewhere other than the one before. */
  showsOrigin: boolean;
}

function Waiting(): JSX.Element {
  const models = useStore(modelsStore);
  if (models.phase === 'ready') return <span>{BRAND_NAME} will answer this next.</span>;
  return (
    <span>
      {BRAND_NAME} will answer when it is ready
      {/* A screen reader would otherwise read out every change. */}
      {models.phase === 'loading' && (
        <span aria-live="off"> ({timeLeft(models.progress?.secondsLeft)})</span>
      )}
      .
    </span>
  );
}

function Retry({ turn, isOnDevice = false }: { turn: Turn; isOnDevice?: boolean }): JSX.Element {
  const isReady = useCanWrite(isOnDevice);
  const isBusy = useStore(repliesStore, ({ writing }) => writing !== undefined);
  const control = {
    disabled: !isReady || isBusy,
    onClick: ({ detail: clicks }: MouseEvent) => {
      // After a tap, the focus would bring up a phone's keyboard.
      if (clicks === 0) focusMessageBox();
      answer(turn, isOnDevice);
    },
  };
  if (turn.reply?.content && !isOnDevice)
    return <IconButton icon="again" label="Try again" {...control} />;
  return (
    <button className="link" {...control}>
      {isOnDevice ? 'Reply on this device' : 'Try again'}
    </button>
  );
}

export function ReplyView({ turn, isLast, showsOrigin }: TurnProps): JSX.Element {
  const { reply } = turn;
  const writing = useStore(repliesStore, (state) =>
    state.writing?.turn === turn.id ? state.writing : undefined,
  );
  const due = useStore(repliesStore, (state) => state.due[turn.id]);
  const failure = useStore(repliesStore, ({ failures }) =>
    reply?.source === 'safety' ? undefined : failures[turn.id],
  );
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isRemote = useStore(remoteStore, ({ isOn }) => isOn) && !isPrivate;
  // A screen reader hears a reply when it comes, and not when an old one is drawn.
  const [heard] = useState(reply?.content);

  if (writing) {
    const source = writing.sent ? 'remote' : 'local';
    return (
      <div key="writing" className="reply writing" data-source={source} aria-hidden inert>
        <ReplyText content={writing.text ?? ''} source={source} />
      </div>
    );
  }

  const isWaiting = !reply && !failure && (due === 'sent' || (due === 'found' && !isRemote));
  const isUnanswered = !reply && !isWaiting;
  const canRetry =
    isUnanswered ||
    failure !== undefined ||
    (isLast && reply && reply.source !== 'safety' && !reply.activity);
  const [place, sent] = [isLast ? reply?.place : undefined, lastSent(turn)];
  return (
    <>
      {reply?.content && (
        <div
          key={reply.content}
          className="reply"
          data-role="assistant"
          data-source={reply.source}
          data-quiet={reply.place?.isQuiet}
          aria-live={reply.content === heard ? 'off' : undefined}
        >
          <ReplyText content={reply.content} source={reply.source} />
        </div>
      )}
      {place && <HostLine />}
      {reply?.resource && <Card name={reply.resource} />}
      <Part>{isLast && (reply?.activity ?? reply?.offer) && <Beside {...reply} />}</Part>
      {isLast && reply?.choices && <Choices key={turn.id} choices={reply.choices} />}
      {failure && <p className="notice problem">The reply failed. {failure}</p>}
      <p className="aside" aria-live={isWaiting ? undefined : 'off'}>
        {reply?.content && showsOrigin && <span>{originOf(reply)}</span>}
        {reply?.stopped && <span>Stopped.</span>}
        {reply?.cutShort && <span>Cut short{!reply.interrupted && ' at a limit on length'}.</span>}
        {isWaiting && <Waiting />}
        {isUnanswered && !failure && <span>No reply yet.</span>}
        <Part>{sent && <WhatWasSent sent={sent} />}</Part>
        {reply?.content && <CopyButton text={reply.content} label="Copy the reply" />}
        {canRetry && <Retry turn={turn} />}
        {isRemote && (isUnanswered || failure) && <Retry turn={turn} isOnDevice />}
      </p>
    </>
  );
}
