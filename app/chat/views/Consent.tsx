/** Says what would go where, and asks. */
import { useState, type JSX } from 'react';
import {
  BUDGET_CHARACTERS,
  hostOf,
  isLoopback,
  type Remote,
} from '../../../common/remote/endpoint';
import { BRAND_NAME } from '../../ui/Brand';
import { IS_WIDGET } from '../../widget/embedding';
import { Modal } from '../../ui/Dialog';

interface Props {
  remote: Remote;
  onAgree: (agreed: Remote) => void;
  onClose: () => void;
}

export function Consent({ remote, onAgree, onClose }: Props): JSX.Element {
  const { baseUrl, key } = remote;
  const [sharesNotes, setSharesNotes] = useState(remote.sharesNotes ?? false);
  const isExposed = baseUrl.startsWith('http:') && !isLoopback(baseUrl);
  return (
    <Modal title={`Send to ${hostOf(baseUrl)}?`} onClose={onClose}>
      <p>For each reply, these go to {baseUrl}:</p>
      <ul>
        <li>
          your message, and up to {BUDGET_CHARACTERS.toLocaleString('en')} characters of the
          conversation before it
        </li>
        <li>{BRAND_NAME}’s guess at how you feel, if the prompt uses it</li>
        {key && <li>your key</li>}
      </ul>
      {!IS_WIDGET && (
        <label className="field">
          <input
            type="checkbox"
            checked={sharesNotes}
            onChange={({ target }) => {
              setSharesNotes(target.checked);
            }}
          />
          Also send my notes
        </label>
      )}
      <p>
        Whoever runs that server can read and keep them, under their own rules.
        {isExposed && ' The address is not https, so others on the network can read them too.'}
      </p>
      <p>
        Messages that {BRAND_NAME} takes for a crisis are not sent, nor are private conversations.
      </p>
      <form method="dialog" className="actions">
        <button
          className="solid"
          onClick={() => {
            onAgree({ ...remote, sharesNotes });
          }}
        >
          Agree and turn on
        </button>
        <button className="outlined">Not now</button>
      </form>
    </Modal>
  );
}
