/** The lock screen's form, and the only way on for someone who has forgotten the passcode. */
import type { JSX } from 'react';
import { eraseEverything } from '../shell/erase';
import { Dialog } from '../ui/Dialog';
import { SecretForm } from './SecretForm';
import { unlock } from './unlock';

export default function UnlockForm(): JSX.Element {
  return (
    <>
      <SecretForm
        current="Passcode"
        submit="Unlock"
        doing="Unlocking…"
        autoFocus
        onSubmit={({ current }) => unlock(current).then(() => '')}
      />
      <Dialog label="Forgotten the passcode?" title="It can’t be recovered" className="link">
        <p>
          Nobody else has it, and nothing here can be read without it. You can erase everything and
          start afresh, then import an export if you have one. Erasing can’t be undone.
        </p>
        <button className="outlined danger" onClick={() => void eraseEverything()}>
          Erase it all
        </button>
      </Dialog>
    </>
  );
}
