/** A screen other than the chat. Its code is loaded when it is first opened. */
import { lazy, Suspense, type ComponentType, type JSX } from 'react';
import { SCREENS, type ScreenName } from './route';
import { Boundary } from '../ui/Boundary';
import { focusOnMount } from '../ui/focus';
import { StorageNotice } from './Notices';

const BODIES: Record<ScreenName, ComponentType> = {
  conversations: lazy(() => import('../conversations/Conversations')),
  journal: lazy(() => import('../journal/Journal')),
  compare: lazy(() => import('../research/Compare')),
  settings: lazy(() => import('../settings/Settings')),
  data: lazy(() => import('../settings/Data')),
  about: lazy(() => import('../settings/About')),
  diagnostics: lazy(() => import('../research/Diagnostics')),
};

const FAILED = (
  <p className="notice problem" role="alert">
    This screen could not be opened. Check the connection, and reload the page.
  </p>
);

export function Screen({ name }: { name: ScreenName }): JSX.Element {
  const Body = BODIES[name];
  return (
    <main>
      <div className="column screen" data-screen={name}>
        <div className="heading">
          <h2 ref={focusOnMount} tabIndex={-1}>
            {SCREENS[name]}
          </h2>
          <a href="#">Back to the chat</a>
        </div>
        <StorageNotice />
        <Boundary fallback={FAILED}>
          <Suspense fallback={<p className="small">Opening…</p>}>
            <Body />
          </Suspense>
        </Boundary>
      </div>
    </main>
  );
}
