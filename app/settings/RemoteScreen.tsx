/** Says who writes the replies now, above the form for a remote model. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { remoteStore } from '../chat/remote';
import { RemoteSettings } from './RemoteSettings';

export default function RemoteScreen(): JSX.Element {
  const { remote, isOn } = useStore(remoteStore);
  return (
    <>
      <p className="notice">
        {remote && isOn
          ? `Replies are written by ${remote.model} at ${hostOf(remote.baseUrl)}.`
          : 'Replies are written on this device, and nothing is sent.'}
      </p>
      <RemoteSettings />
    </>
  );
}
