/** The exact request that went to a remote model. */
import type { JSX } from 'react';
import type { Sent } from '../../../common/remote/endpoint';
import { Dialog } from '../../ui/Dialog';

export default function WhatWasSent({ sent }: { sent: Sent }): JSX.Element {
  const { url, body, omitted } = sent;
  return (
    <Dialog label="What was sent" title="What was sent" className="link">
      <pre>{`POST ${url}\n\n${JSON.stringify(body, null, 2)}`}</pre>
      <p className="small">
        Your key, if you gave one, went in a header.
        {omitted > 0 &&
          ` The ${omitted === 1 ? 'oldest message was' : `${omitted} oldest messages were`} left out for length.`}
      </p>
    </Dialog>
  );
}
