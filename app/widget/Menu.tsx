/** What can be done with the widget's conversation, and what the chat is. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { conversationStore } from '../chat/conversation';
import { remoteStore } from '../chat/remote';
import { SITE } from '../site';
import { storageStore } from '../storage/database';
import { MenuItem } from '../ui/MenuItem';
import { IS_EXPOSED, widgetStore } from './embedding';
import { endPrivate, eraseWithUndo, quickExit, startPrivate } from './erase';
import { decline, declinedStore } from './proxy';

export function Menu(): JSX.Element {
  const { endpoint, 'privacy-url': privacy = SITE.privacyUrl } = useStore(widgetStore);
  const { remote, isOn } = useStore(remoteStore);
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isSaved = useStore(storageStore).problem !== 'absent' && !isPrivate;
  const declined = useStore(declinedStore);
  return (
    <>
      <div className="menu">
        {isSaved && (
          <MenuItem
            icon="private"
            title="New private conversation"
            detail="Never saved, for a shared computer"
            onChoose={startPrivate}
          />
        )}
        {isPrivate ? (
          <MenuItem
            icon="bin"
            title="End the private conversation"
            detail="It will be gone, and messages are saved again"
            onChoose={endPrivate}
          />
        ) : (
          <MenuItem
            icon="bin"
            title="Erase this conversation"
            detail="You can undo it"
            onChoose={eraseWithUndo}
          />
        )}
        <MenuItem
          icon="close"
          title="Quick exit"
          detail="Erase it for good, and leave"
          onChoose={quickExit}
        />
        {endpoint && declined.baseUrl === endpoint && (
          <MenuItem
            icon="cloud"
            title="Offer the larger model again"
            detail="Nothing is sent until you agree"
            onChoose={() => {
              decline(undefined);
            }}
          />
        )}
      </div>
      <p className="small">
        Two small models on this device guess how you feel and write the replies. They get things
        wrong, know only English, and may not suit people under 18.
        {remote &&
          isOn &&
          !isPrivate &&
          ` You have agreed to let ${hostOf(remote.baseUrl)} write the replies instead, so your messages go there.`}
      </p>
      <p className="small">
        {IS_EXPOSED
          ? 'This site is able to read what you write.'
          : 'The page around this chat can’t read it.'}{' '}
        {isSaved
          ? 'It is saved in this browser, though Safari may forget it on closing.'
          : 'It is not saved.'}
      </p>
      <p className="actions">
        <a href="safety.html" target="_blank">
          How it handles a crisis
        </a>
        {privacy && (
          <a href={privacy} target="_blank" rel="noreferrer">
            This site’s privacy policy
          </a>
        )}
      </p>
    </>
  );
}
