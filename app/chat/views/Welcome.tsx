/** The first screen: what this is, and a few ways to begin. */
import { lazy, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import type { Family } from '../../../common/families';
import { ThingsToDoOpener } from '../../activities/Opener';
import { AnyFollowUps } from '../../notes/AnyFollowUps';
import { nameNoteIn, notesStore } from '../../notes/known';
import { SITE } from '../../site';
import { appleDevice } from '../../storage/persistence';
import { Part } from '../../ui/Boundary';
import { Logo } from '../../ui/Brand';
import { focusMessageBox } from '../../ui/focus';
import { partOfDay } from '../../ui/when';
import { IS_EXPOSED, IS_WIDGET, widgetStore } from '../../widget/embedding';
import { conversationStore } from '../conversation';
import { draftStore, setDraft } from '../draft';
import { remoteStore } from '../remote';

const WayBack = lazy(() => import('../../notes/WayBack'));

/** Each goes into the text box for the person to finish, so no words are sent that are not theirs. */
const OPENINGS: [string, Family][] = [
  ['Today was hard because', 'Low'],
  ['I keep worrying about', 'Worried'],
  ['I can’t decide whether', 'Calm'],
  ['I’m really glad that', 'Happy'],
];

function Openings(): JSX.Element {
  // A tap replaces the draft, so they give way once it has words of the person's own.
  const hasWords = useStore(
    draftStore,
    ({ text }) => !['', ...OPENINGS.map(([words]) => words)].includes(text.trim()),
  );
  return (
    <div className="openings" role="group" aria-label="Ways to begin" inert={hasWords}>
      {OPENINGS.map(([words, family]) => (
        <button
          key={words}
          data-family={family}
          onClick={() => {
            setDraft(`${words} `);
            focusMessageBox();
          }}
        >
          {`${words}…`}
        </button>
      ))}
    </div>
  );
}

function Greeting(): JSX.Element {
  const name = useStore(notesStore, ({ notes }) => nameNoteIn(notes)?.name ?? '');
  const [part] = useState(() => partOfDay(Date.now()));
  return (
    <p className="greeting">
      {(part === 'night' ? 'Hello' : `Good ${part}`) + (name && `, ${name}`)}
    </p>
  );
}

function promiseOf(isPrivate: boolean, isRemote: boolean): string {
  if (IS_EXPOSED) return 'Take your time. This site is able to read what you write.';
  if (isPrivate) return 'Nothing here is saved. It is gone when you leave this conversation.';
  return `Talk it through with an AI that listens.${isRemote ? '' : ' What you write stays on this device.'}`;
}

export function Welcome({ isCovered }: { isCovered: boolean }): JSX.Element {
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isRemote = useStore(remoteStore, ({ isOn }) => isOn);
  const { greeting = SITE.greeting ?? 'What’s on your mind?' } = useStore(widgetStore);
  const isFirstScreen = !isCovered && !IS_WIDGET;
  return (
    <div className="welcome">
      {!IS_WIDGET && <Logo />}
      {isFirstScreen && <Greeting />}
      <h2>{isCovered ? 'Welcome back. How are you doing now?' : greeting}</h2>
      <p>{promiseOf(isPrivate, isRemote)}</p>
      {isFirstScreen && <AnyFollowUps />}
      {isFirstScreen && <Openings />}
      {isFirstScreen && <ThingsToDoOpener label="Breathing, and other things to do" />}
      <Part>{isFirstScreen && !isPrivate && <WayBack />}</Part>
      {isFirstScreen && appleDevice() === 'installed' && (
        <a className="small" href="#data">
          Bring your conversations from Safari
        </a>
      )}
    </div>
  );
}
