/** Takes the whole app off the page while it is locked. */
import { lazy, useEffect, type JSX, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { Help } from '../help/Help';
import { lockStore } from '../storage/connection';
import { Part } from '../ui/Boundary';
import { BRAND_NAME, Logo } from '../ui/Brand';

const loadForm = (): Promise<typeof import('./UnlockForm')> => import('./UnlockForm');
const UnlockForm = lazy(loadForm);

export function LockGate({ children }: { children: ReactNode }): JSX.Element {
  const { status } = useStore(lockStore);
  useEffect(() => {
    // The connection may be gone by the time that it locks.
    if (status === 'unlocked') loadForm().catch(() => undefined);
  }, [status]);
  if (status !== 'locked') return <>{children}</>;
  return (
    <div className="app">
      <header className="column">
        <h1 className="brand">
          <Logo />
          {BRAND_NAME}
        </h1>
        <Help />
      </header>
      <main>
        <div className="screen column">
          <h2>Locked</h2>
          <Part name="The passcode’s form">
            <UnlockForm />
          </Part>
        </div>
      </main>
    </div>
  );
}
