/** On the greeting, the link to the last conversation. */
import type { JSX } from 'react';
import { chatAddress } from '../shell/address';
import { Icon } from '../ui/Icon';
import { useLastConversation } from './last-conversation';
import './notes.css';

export default function WayBack(): JSX.Element | null {
  const last = useLastConversation();
  if (!last) return null;
  return (
    <a className="quiet way-back" href={chatAddress(last.id)}>
      <Icon name="back" />
      <span>Your last conversation{!last.isDiscreet && <bdi>{`: ${last.title}`}</bdi>}</span>
    </a>
  );
}
