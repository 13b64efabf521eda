/** For the curious: Compare, the paper's models, and how the models run on this device. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { modelsStore } from '../chat/models';
import { repliesStore } from '../chat/replies';
import { SITE } from '../site';
import { LinkRow } from '../ui/Rows';
import { BACKEND_NAMES } from './backend-names';
import { WeightSet } from './WeightSet';

function Running(): JSX.Element {
  const status = useStore(modelsStore, (state) => (state.phase === 'ready' ? state.status : null));
  const lastReply = useStore(repliesStore, (state) => state.lastReply);
  return (
    <dl className="card">
      <dt>Running on</dt>
      <dd>
        {status ? BACKEND_NAMES[status.backend] : 'Not started'}
        {status?.fallbackReason && <small>{status.fallbackReason}</small>}
      </dd>
      <dt>Last reply</dt>
      <dd>
        {lastReply
          ? `${(lastReply.milliseconds / 1000).toFixed(1)} s, ${lastReply.encodedTokens} new tokens read`
          : 'None yet on this visit'}
      </dd>
    </dl>
  );
}

export default function Research(): JSX.Element {
  return (
    <>
      <p className="lead">For looking inside. Nothing here is needed to talk.</p>
      <div className="group">
        {SITE.remoteModels && (
          <LinkRow
            href="#compare"
            icon="conversations"
            title="Compare"
            detail="One message, answered by each model and prompt"
          />
        )}
        <LinkRow
          href="#diagnostics"
          icon="device"
          title="Diagnostics"
          detail="Check and time the models on this device"
        />
      </div>
      {SITE.remoteModels && <WeightSet />}
      <section>
        <h3>Right now</h3>
        <Running />
      </section>
    </>
  );
}
