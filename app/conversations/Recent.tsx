/** The sidebar's list of the latest conversations. */
import { useEffect, type JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { chatAddress } from '../shell/address';
import { routeStore } from '../shell/route';
import type { Listed } from '../storage/library';
import { Icon } from '../ui/Icon';
import { useTitle } from './listing';
import { findRecent, recentStore } from './recent-list';
import './recent.css';

function Item({ listed }: { listed: Listed }): JSX.Element {
  const isOpen = useStore(conversationStore, ({ id }) => id === listed.id);
  const isShowing = useStore(routeStore, ({ screen }) => !screen) && isOpen;
  return (
    <li>
      <a href={chatAddress(listed.id)} aria-current={isShowing || undefined} dir="auto">
        {useTitle(listed)}
      </a>
    </li>
  );
}

export default function Recent(): JSX.Element {
  const state = useStore(recentStore);
  const isOpened = useStore(conversationStore, ({ id }) => id !== undefined);
  useEffect(() => {
    if (isOpened && !state.list) void findRecent();
  }, [isOpened, state]);
  const { list } = state;
  return (
    <>
      <div className="recent">
        <p id="recent">Recent</p>
        {list?.length === 0 && <p className="small">Your conversations will be here.</p>}
        <ul aria-labelledby="recent">
          {list?.map((listed) => (
            <Item key={listed.id} listed={listed} />
          ))}
        </ul>
      </div>
      <a className="kept small" href="#data">
        <Icon name="device" />
        Saved only in this browser
      </a>
    </>
  );
}
