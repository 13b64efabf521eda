/** Which listener writes the replies on this device: a row for each that the site has. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import type { LargeOffer } from '../../workers/wire';
import { getLarge, largeStore, removeLarge } from '../chat/large';
import { largeChoiceStore } from '../chat/large-choice';
import { modelsStore, type ModelsState } from '../chat/models';
import { paperStore } from '../chat/paper';
import { remoteStore } from '../chat/remote';
import { sizeOf } from '../chat/views/size';
import { timeLeft } from '../chat/views/time-left';
import { BRAND_NAME } from '../ui/Brand';
import { Icon } from '../ui/Icon';

const STATES: Record<ModelsState['phase'], string> = {
  loading: 'Getting ready',
  asking: 'Waiting for Wi-Fi',
  ready: 'In use',
  failed: 'Not loaded',
  held: 'Not loaded',
};

function State(): JSX.Element | null {
  const phase = useStore(modelsStore, (state) => state.phase);
  const isRemote = useStore(remoteStore, ({ isOn }) => isOn);
  const isPaper = useStore(paperStore, ({ isChosen }) => isChosen);
  return isRemote || isPaper ? null : <span className="badge">{STATES[phase]}</span>;
}

function Large({ offer: { bytes, missingBytes } }: { offer: LargeOffer }): JSX.Element {
  const { hindrance, download } = useStore(largeStore);
  const { choice, problem } = useStore(largeChoiceStore);
  const { loadedBytes = 0, totalBytes = bytes, secondsLeft } = download?.progress ?? {};
  const isInUse = choice === 'in-use';
  const detail = download
    ? `${sizeOf(loadedBytes)} of ${sizeOf(totalBytes)}${secondsLeft ? `, ${timeLeft(secondsLeft)}` : ''}. The standard one answers meanwhile.`
    : (problem ?? hindrance ?? `Understands more, and is slower. ${sizeOf(bytes)}`);
  return (
    <div className="setting">
      <Icon name="download" />
      <span className="words">
        Large listener <span className="small">{detail}</span>
      </span>
      {isInUse && <State />}
      {!isInUse && !download && !hindrance && (
        <button className="outlined" onClick={() => void getLarge()}>
          {missingBytes > 0 ? `Download ${sizeOf(missingBytes)}` : 'Use it'}
        </button>
      )}
      {(download ?? missingBytes < bytes) && (
        <button onClick={() => void removeLarge()}>{download ? 'Cancel' : 'Remove'}</button>
      )}
    </div>
  );
}

export function ListenerChoice(): JSX.Element {
  const offer = useStore(largeStore, (state) => state.offer);
  const isLarge = useStore(largeChoiceStore, ({ choice }) => choice === 'in-use');
  return (
    <>
      <div className="setting">
        <Icon name="device" />
        <span className="words">
          {offer ? 'Standard listener' : `${BRAND_NAME}’s listener`}{' '}
          <span className="small">Runs on this device, offline too</span>
        </span>
        {!isLarge && <State />}
      </div>
      {offer && <Large offer={offer} />}
    </>
  );
}
