/** What Attune is, how to erase what it keeps, and the backend and timings. */
import type { JSX, MouseEvent } from 'react';
import { useStore } from 'zustand';
import { eraseConversations } from '../chat/conversation';
import { client, modelsStore } from '../chat/models';
import { repliesStore } from '../chat/replies';
import { Dialog } from './Dialog';

const BACKEND_NAMES = { webgpu: 'WebGPU', wasm: 'WebAssembly' };

async function erase({ currentTarget }: MouseEvent): Promise<void> {
  if (!confirm("Erase every conversation in this browser? This can't be undone.")) return;
  currentTarget.closest('dialog')?.close();
  await eraseConversations();
  await client.call({ type: 'forget' }, () => undefined);
}

export function About(): JSX.Element {
  const status = useStore(modelsStore, (state) => (state.phase === 'ready' ? state.status : null));
  const lastReply = useStore(repliesStore, (state) => state.lastReply);
  return (
    <Dialog label="About" title="About Attune" className="quiet">
      <p>
        Two small models run on this device: one guesses how you feel, and one writes the replies.
        Both get things wrong, and they know only English. Attune may not suit people under 18.{' '}
        <a href="safety.html">How it handles a crisis</a>
      </p>
      <p>What you write is saved in this browser and sent nowhere.</p>
      <button className="outlined" onClick={(event) => void erase(event)}>
        Erase all conversations
      </button>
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
    </Dialog>
  );
}
