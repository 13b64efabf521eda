/** What Attune is and is not, and where to read more. */
import type { JSX } from 'react';
import { SITE } from '../site';
import { BRAND_NAME } from '../ui/Brand';
import { Icon, type IconName } from '../ui/Icon';
import { LinkRow } from '../ui/Rows';

const REMOTE = SITE.remoteModels ? ' unless you turn on a remote model in the settings' : '';

const FACTS: [IconName, string, string][] = [
  [
    'chat',
    'It is an AI, and gets things wrong',
    `Two small models run on this device: one guesses how you feel, and one writes the replies. They know only English. ${BRAND_NAME} is not a therapist, and may not suit people under 18.`,
  ],
  [
    'lock',
    'Your words stay with you',
    `What you write is saved in this browser, and is sent nowhere${REMOTE}.${SITE.organisation ? ` This copy is provided by ${SITE.organisation}.` : ''}`,
  ],
  [
    'download',
    'It works offline',
    'One visit is enough. To install it, choose “Install” or “Add to Home Screen” in your browser’s menu.',
  ],
];

export default function About(): JSX.Element {
  return (
    <>
      <p className="lead">A private place to talk something through, with no account.</p>
      <div className="group facts">
        {FACTS.map(([icon, title, detail]) => (
          <div key={title}>
            <Icon name={icon} />
            <div className="words">
              <h3>{title}</h3>
              <p className="lead">{detail}</p>
            </div>
          </div>
        ))}
      </div>
      <div className="group">
        <LinkRow href="safety.html" icon="heart" title="How it handles a crisis" />
        {SITE.privacyUrl && <LinkRow href={SITE.privacyUrl} icon="lock" title="Privacy policy" />}
        {!SITE.isExported && (
          <LinkRow href="widget.html" icon="conversations" title="Put Attune on your site" />
        )}
        <LinkRow href="licences.txt" icon="info" title="Licences" />
      </div>
    </>
  );
}
