/** Settings: first what is the person's own, then who writes the replies, then the rest. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { remoteStore } from '../chat/remote';
import { LockSettings } from '../lock/LockSettings';
import { SITE } from '../site';
import { BRAND_NAME } from '../ui/Brand';
import { LinkRow } from '../ui/Rows';
import { ListenerChoice } from './ListenerChoice';
import { Personal } from './Personal';
import './settings.css';

function RemoteRow(): JSX.Element {
  const { remote, isOn } = useStore(remoteStore);
  const detail =
    remote && isOn ? `On: ${remote.model} at ${hostOf(remote.baseUrl)}` : 'Off, so nothing is sent';
  return <LinkRow href="#remote" icon="cloud" title="Remote model" detail={detail} />;
}

export default function Settings(): JSX.Element {
  return (
    <>
      <section>
        <h3>You</h3>
        <Personal />
      </section>
      <LockSettings />
      <section>
        <h3>Who replies</h3>
        <div className="group">
          <ListenerChoice />
          {SITE.remoteModels && <RemoteRow />}
        </div>
      </section>
      <section>
        <h3>More</h3>
        <div className="group">
          <LinkRow href="#data" icon="box" title="Your data" detail="Export, import or erase it" />
          <LinkRow
            href="#about"
            icon="info"
            title="About"
            detail={`What ${BRAND_NAME} is, and what it is not`}
          />
          <LinkRow
            href="#research"
            icon="flask"
            title="Research"
            detail="The models, and how they run here"
          />
        </div>
      </section>
    </>
  );
}
