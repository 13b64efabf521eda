/** What Attune is, and the backend and timings that are kept out of the way. */
import { useRef, type JSX } from 'react';
import { useStore } from 'zustand';
import { modelsStore } from '../chat/models';
import { repliesStore } from '../chat/replies';

const BACKEND_NAMES = { webgpu: 'WebGPU', wasm: 'WebAssembly' };

export function About(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const status = useStore(modelsStore, (state) => (state.phase === 'ready' ? state.status : null));
  const lastReply = useStore(repliesStore, (state) => state.lastReply);
  return (
    <>
      <button className="quiet" onClick={() => dialog.current?.showModal()}>
        About
      </button>
      <dialog ref={dialog} aria-labelledby="about-title">
        <h2 id="about-title">About Attune</h2>
        <p>
          Two small models run on this device: one guesses how you feel, and one writes the replies.
          Both get things wrong, and they know only English.
        </p>
        <p>
          What you write is saved in this browser and sent nowhere. Clearing this site&rsquo;s data
          erases it.
        </p>
        <dl>
          <dt>Running on</dt>
          <dd>
            {status ? BACKEND_NAMES[status.backend] : 'Not started'}
            {status?.fallbackReason && <small>{status.fallbackReason}</small>}
          </dd>
          {lastReply && (
            <>
              <dt>Last reply</dt>
              <dd>
                {(lastReply.milliseconds / 1000).toFixed(1)} s, {lastReply.encodedTokens} new tokens
                read
              </dd>
            </>
          )}
        </dl>
        <form method="dialog">
          <button className="solid">Close</button>
        </form>
      </dialog>
    </>
  );
}
