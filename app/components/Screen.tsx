/** A screen other than the chat. Its code is loaded when it is first opened. */
import { lazy, Suspense, type ComponentType, type JSX } from 'react';
import { SCREENS, type ScreenName } from '../route';
import { Boundary } from './Boundary';
import { focusOnMount } from './focus';
import { StorageNotice } from './Notices';

const BODIES: Record<ScreenName, ComponentType> = {
  conversations: lazy(() => import('../screens/Conversations')),
  journal: lazy(() => import('../screens/Journal')),
  compare: lazy(() => import('../screens/Compare')),
  settings: lazy(() => import('../screens/Settings')),
  data: lazy(() => import('../screens/Data')),
  about: lazy(() => import('../screens/About')),
  diagnostics: lazy(() => import('../screens/Diagnostics')),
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
