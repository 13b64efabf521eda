/** The way between the screens: tabs on a phone, and on a desktop a sidebar with recent talk. */
import { lazy, useSyncExternalStore, type JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { Part } from '../ui/Boundary';
import { focusMessageBox } from '../ui/focus';
import { Icon, type IconName } from '../ui/Icon';
import { goToChat, routeStore, startConversation } from './route';
import { SCREENS, tabOf } from './screens';

const Recent = lazy(() => import('../conversations/Recent'));

/** The same width as in `shell.css`. */
const WITH_SIDEBAR = '(width >= 56em)';

function watchWidth(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => {
    removeEventListener('resize', listener);
  };
}

function Tab({ name, title, icon }: { name: string; title: string; icon: IconName }): JSX.Element {
  const isCurrent = useStore(routeStore, ({ screen = '' }) => tabOf(screen) === name);
  return (
    <a href={`#${name}`} aria-current={isCurrent ? 'page' : undefined}>
      <Icon name={icon} />
      <span>{title}</span>
    </a>
  );
}

function begin(): void {
  const { turns, isPrivate } = conversationStore.getState();
  if (turns.length > 0 || isPrivate) startConversation();
  else goToChat();
  requestAnimationFrame(focusMessageBox);
}

function skip(): void {
  document.querySelector<HTMLElement>('.screen h2, .composer textarea')?.focus();
}

export function Navigation(): JSX.Element {
  const hasSidebar = useSyncExternalStore(watchWidth, () => matchMedia(WITH_SIDEBAR).matches);
  return (
    <nav className="navigation" aria-label="Screens">
      {hasSidebar && (
        <>
          <button className="solid skip" onClick={skip}>
            Skip the sidebar
          </button>
          <button className="outlined" onClick={begin}>
            <Icon name="new" />
            New conversation
          </button>
        </>
      )}
      <div className="tabs">
        <Tab name="" title="Chat" icon="chat" />
        {[...SCREENS].map(
          ([name, { title, tab }]) =>
            tab && <Tab key={name} name={name} title={title} icon={tab} />,
        )}
      </div>
      <Part>{hasSidebar && <Recent />}</Part>
    </nav>
  );
}
