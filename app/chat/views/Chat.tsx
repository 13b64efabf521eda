/** The chat screen. */
import type { JSX, ReactNode } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../../common/remote/endpoint';
import { AI_NOTICE } from '../../../safety/notice';
import { PinnedLines } from '../../help/PinnedLines';
import { conversationStore } from '../conversation';
import { choosePaper, paperStore } from '../paper';
import { remoteStore, switchRemote } from '../remote';
import { Composer } from './Composer';
import { ModelsNotice } from './ModelsNotice';
import { StorageNotice, UpdateNotice } from '../../shell/Notices';
import { Transcript } from './Transcript';

/** Where the next message will go, whenever that is not the usual. */
function Destination(): JSX.Element | null {
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const { remote, isOn, needsKey } = useStore(remoteStore);
  if (isPrivate)
    return <p className="destination">Private: not saved, and answered on this device.</p>;
  if (!remote) return null;
  if (needsKey)
    return (
      <p className="destination">
        <span>
          This tab has no key for {hostOf(remote.baseUrl)}, so replies are written on this device.
        </span>
        <a href="#settings">Give the key</a>
      </p>
    );
  return (
    <p className="destination">
      <span>
        {isOn ? `Messages go to ${hostOf(remote.baseUrl)}.` : 'Replies are written on this device.'}
      </span>
      <button
        className="link"
        onClick={() => {
          switchRemote(!isOn);
        }}
      >
        {isOn ? 'Use this device' : `Use ${hostOf(remote.baseUrl)}`}
      </button>
    </p>
  );
}

function PaperNotice(): JSX.Element | null {
  const { isChosen } = useStore(paperStore);
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const isRemote = useStore(remoteStore, ({ isOn }) => isOn) && !isPrivate;
  if (!isChosen || isRemote) return null;
  return (
    <p className="destination">
      <span>Research models reply, and poorly.</span>
      <button
        className="link"
        onClick={() => {
          choosePaper(false);
        }}
      >
        Use Attune’s own
      </button>
    </p>
  );
}

/** `children` go just above the text box. */
export function Chat({ children }: { children?: ReactNode }): JSX.Element {
  const id = useStore(conversationStore, (state) => state.id);
  return (
    <>
      <Transcript key={id} />
      <footer className="column">
        <UpdateNotice />
        <StorageNotice />
        <ModelsNotice />
        <Destination />
        <PaperNotice />
        {children}
        <PinnedLines />
        <Composer />
        <p className="disclosure">{AI_NOTICE}</p>
      </footer>
    </>
  );
}
