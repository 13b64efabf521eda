/** The app's entry point. */
import { LockGate } from './lock/LockGate';
import { Started } from './offline/Started';
import { App } from './shell/App';
import { mount } from './shell/mount';
import { start } from './shell/start';

if (isSecureContext) start();
mount(
  <>
    <LockGate>
      <App />
    </LockGate>
    <Started />
  </>,
);
