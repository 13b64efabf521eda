/** The frame around every screen. Each part fails alone, so "Get help now" outlives the others. */
import { lazy, type JSX } from 'react';
import { useStore } from 'zustand';
import { Chat } from '../chat/views/Chat';
import { Help } from '../help/Help';
import { lockNow } from '../lock/locking';
import { lockStore } from '../storage/connection';
import { Part } from '../ui/Boundary';
import { BRAND_NAME, Logo } from '../ui/Brand';
import { IconButton } from '../ui/IconButton';
import { overlayStore } from '../ui/overlay';
import { undoStore } from '../ui/undo';
import { ChatActions } from './ChatActions';
import { eraseStore } from './erase';
import { Erased } from './Erased';
import { Navigation } from './Navigation';
import { routeStore } from './route';
import { Screen } from './Screen';
import './shell.css';

const UndoBar = lazy(() => import('./UndoBar'));

export function App(): JSX.Element {
  const { screen, path, entry } = useStore(routeStore);
  const { phase } = useStore(eraseStore);
  const canUndo = useStore(undoStore, ({ offers }) => offers.length > 0);
  const { dialog } = useStore(overlayStore);
  const hasLock = useStore(lockStore).status === 'unlocked';
  if (phase !== 'in-use') return <Erased phase={phase} />;
  return (
    <div className="app shell">
      <header>
        <h1>
          <a className="brand" href="#">
            <Logo />
            <span translate="no">{BRAND_NAME}</span>
          </a>
        </h1>
        <Part>{!screen && <ChatActions />}</Part>
        {hasLock && <IconButton icon="lock" label="Lock" onClick={lockNow} />}
        <Help />
      </header>
      <Part>
        <Navigation />
      </Part>
      {screen ? (
        <Screen key={entry} name={screen} />
      ) : (
        entry && <Chat key={entry} openAt={Number(path[1]) || undefined} />
      )}
      <Part>{canUndo && <UndoBar />}</Part>
      <Part>{dialog}</Part>
    </div>
  );
}
