/** The lock, export and import, how safely it is kept, and erasing it all. */
import { useEffect, useState, type JSX } from 'react';
import { LockSettings } from '../lock/LockSettings';
import { eraseEverything } from '../shell/erase';
import { appleDevice, askToPersist, isPersistent } from '../storage/persistence';
import { BRAND_NAME } from '../ui/Brand';
import { Dialog } from '../ui/Dialog';
import { Export, Import } from './Transfer';

function MovingOnIos(): JSX.Element {
  return (
    <>
      <p>
        Safari clears a site that you haven’t used for seven days. An app on the Home Screen is
        spared that, but has storage of its own, so your conversations need moving:
      </p>
      <ol>
        <li>In Safari, come to this screen, tap “Export everything”, and save the file.</li>
        <li>Tap Share, then “Add to Home Screen”.</li>
        <li>Open {BRAND_NAME} from the Home Screen, and import the file on this screen.</li>
      </ol>
    </>
  );
}

function Keeping(): JSX.Element {
  const [state, setState] = useState<'kept' | 'at-risk' | 'refused'>();
  useEffect(() => {
    void isPersistent().then((is) => {
      setState(is ? 'kept' : 'at-risk');
    });
  }, []);
  return (
    <section>
      <h3>Keeping it safe</h3>
      <p role="status">
        {state === 'kept' &&
          'This browser has agreed to keep your conversations until you clear its data.'}
        {state === 'at-risk' &&
          'This browser may clear your conversations when it is short of space, or if you stay away. Export now and then.'}
        {state === 'refused' &&
          `The browser said no, so it may still clear them. It is likelier to agree once ${BRAND_NAME} is installed from its menu.`}
      </p>
      {state && state !== 'kept' && (
        <button
          className="outlined"
          onClick={() =>
            void askToPersist().then((is) => {
              setState(is ? 'kept' : 'refused');
            })
          }
        >
          Ask it to keep them
        </button>
      )}
      {appleDevice() && <MovingOnIos />}
    </section>
  );
}

export default function Data(): JSX.Element {
  return (
    <>
      <p>
        {BRAND_NAME} keeps your conversations in this browser alone. There is no account and no
        backup.
      </p>
      <LockSettings />
      <Export />
      <Import />
      <Keeping />
      <section>
        <h3>Erase</h3>
        <Dialog label="Erase everything" title="Erase everything?" className="outlined">
          <p>
            This removes every conversation and note, the listener’s memory, your settings, key and
            passcode, and the downloaded models. It can’t be undone, and it can’t take back what a
            remote model was sent.
          </p>
          <button className="solid" onClick={() => void eraseEverything()}>
            Erase it all
          </button>
        </Dialog>
      </section>
    </>
  );
}
