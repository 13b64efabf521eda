/** The chat screen. */
import { lazy, type JSX, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../../common/remote/endpoint';
import { PinnedLines } from '../../help/PinnedLines';
import { Boundary, Failed, Part } from '../../ui/Boundary';
import { BRAND_NAME } from '../../ui/Brand';
import { IS_WIDGET } from '../../widget/embedding';
import { conversationStore } from '../conversation';
import { choosePaper, paperStore } from '../paper';
import { remoteStore, switchRemote } from '../remote';
import { AiNotice } from './AiNotice';
import { Composer } from './Composer';
import { ModelsNotice } from './ModelsNotice';
import { StorageNotice, UpdateNotice } from '../../shell/Notices';
import { Transcript } from './Transcript';

const LargeOffer = lazy(() => import('./LargeOffer'));

const NO_TRANSCRIPT = (
  <main>
    <div className="column">
      <Failed what="This conversation" />
    </div>
  </main>
);

/** Where the next message will go, whenever that is not the usual. */
function Destination(): JSX.Element | null {
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const { remote, isOn, needsKey } = useStore(remoteStore);
  if (isPrivate)
    return IS_WIDGET ? null : (
      <p className="destination">Private: not saved, and answered on this device.</p>
    );
  if (!remote) return null;
  if (needsKey)
    return (
      <p className="destination">
        <span>
          This tab has no key for {hostOf(remote.baseUrl)}, so replies are written on this device.
        </span>
        <a href="#remote">Give the key</a>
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
        Use {BRAND_NAME}’s own
      </button>
    </p>
  );
}

interface Props {
  /** The time of the message to open at. */
  openAt?: number | undefined;
  /** More notices, to go above the text box. */
  children?: ReactNode;
}

export function Chat({ openAt, children }: Props): JSX.Element {
  const id = useStore(conversationStore, (state) => state.id);
  return (
    <>
      <Boundary key={id} fallback={NO_TRANSCRIPT}>
        <Transcript openAt={openAt} />
      </Boundary>
      <footer className="column">
        <div className="notices">
          <Part>
            <UpdateNotice />
            <StorageNotice />
            <ModelsNotice />
            <Part>{!IS_WIDGET && <LargeOffer />}</Part>
            <Destination />
            <PaperNotice />
            {children}
          </Part>
        </div>
        <Part>
          <PinnedLines />
        </Part>
        <Part name="The text box">
          <Composer />
        </Part>
        <AiNotice />
      </footer>
    </>
  );
}
