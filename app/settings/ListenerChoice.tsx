/** Which listener writes the replies on this device: a row for each that the site has. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { modelsStore, type ModelsState } from '../chat/models';
import { paperStore } from '../chat/paper';
import { remoteStore } from '../chat/remote';
import { Icon } from '../ui/Icon';

const STATES: Record<ModelsState['phase'], string> = {
  loading: 'Getting ready',
  asking: 'Waiting for Wi-Fi',
  ready: 'In use',
  failed: 'Not loaded',
  held: 'Not loaded',
};

export function ListenerChoice(): JSX.Element {
  const phase = useStore(modelsStore, (state) => state.phase);
  const isRemote = useStore(remoteStore, ({ isOn }) => isOn);
  const isPaper = useStore(paperStore, ({ isChosen }) => isChosen);
  return (
    <div className="setting">
      <Icon name="device" />
      <span className="words">
        Attune’s listener <span className="small">Runs on this device, offline too</span>
      </span>
      {!isRemote && !isPaper && <span className="badge">{STATES[phase]}</span>}
    </div>
  );
}
