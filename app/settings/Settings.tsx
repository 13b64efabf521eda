/** Who writes the replies: this device's models, or a remote model that the person sets up here. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { remoteStore } from '../chat/remote';
import { WeightSet } from '../research/WeightSet';
import { RemoteSettings } from './RemoteSettings';

export default function Settings(): JSX.Element {
  const saved = useStore(remoteStore);
  return (
    <>
      <p className="notice">
        {saved.remote && saved.isOn
          ? `Replies are written by ${saved.remote.model} at ${hostOf(saved.remote.baseUrl)}.`
          : 'Replies are written on this device, and nothing is sent.'}
      </p>
      <WeightSet />
      <RemoteSettings />
    </>
  );
}
