/** A screen other than the chat: its heading, the way up to its parent, and its body. */
import { useEffect, useRef, type JSX } from 'react';
import { Part } from '../ui/Boundary';
import { Icon } from '../ui/Icon';
import { keepScroll } from '../ui/scroll';
import { StorageNotice } from './Notices';
import { SCREENS } from './screens';

export function Screen({ name }: { name: string }): JSX.Element | null {
  const view = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!view.current) return;
    view.current.querySelector('h2')?.focus({ preventScroll: true });
    return keepScroll(view.current);
  }, []);

  const entry = SCREENS.get(name);
  if (!entry) return null;
  const { title, Body, parent, isWide } = entry;
  return (
    <main ref={view}>
      <div className={isWide ? 'column screen wide' : 'column screen'} data-screen={name}>
        {parent && (
          <a className="quiet up" href={`#${parent}`}>
            <Icon name="back" />
            <span className="unseen">Back to </span>
            {SCREENS.get(parent)?.title}
          </a>
        )}
        <h2 tabIndex={-1}>{title}</h2>
        <StorageNotice />
        <Part name="This screen">
          <Body />
        </Part>
      </div>
    </main>
  );
}
