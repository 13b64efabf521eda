/** What Attune is, and the backend and timings. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { modelsStore } from '../chat/models';
import { repliesStore } from '../chat/replies';
import { SITE } from '../site';
import { BACKEND_NAMES } from '../research/backend-names';

export default function About(): JSX.Element {
  const status = useStore(modelsStore, (state) => (state.phase === 'ready' ? state.status : null));
  const lastReply = useStore(repliesStore, (state) => state.lastReply);
  return (
    <>
      <p>
        Two small models run on this device: one guesses how you feel, and one writes the replies.
        Both get things wrong, and they know only English. Attune may not suit people under 18.{' '}
        <a href="safety.html" target="_blank">
          How it handles a crisis
        </a>
      </p>
      <p>
        What you write is saved in this browser, and is sent nowhere
        {SITE.remoteModels && ' unless you turn on a remote model in the settings'}.
        {SITE.organisation && ` This copy is provided by ${SITE.organisation}.`}
      </p>
      <p>
        After one visit Attune works offline. To install it, choose “Install” or “Add to Home
        Screen” in your browser’s menu.
      </p>
      <p className="actions">
        <a href="widget.html" target="_blank">
          Put Attune on your site
        </a>
        <a href="licences.txt" target="_blank">
          Licences
        </a>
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
      <p>
        <a href="#diagnostics">Check this device</a>
      </p>
    </>
  );
}
