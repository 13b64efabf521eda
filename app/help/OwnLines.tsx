/** The help lines that an organisation or a site's owner has added, with their hours. */
import { useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { telLink } from '../../safety/lines';
import { isOpenAt, ownLinesIn } from '../../safety/site';
import { SITE } from '../site';
import { countryStore } from './country';
import { widgetStore } from '../widget/embedding';

/** A host's words are shown beside the protocol, and never go into it. */
export function HostLine(): JSX.Element | null {
  const {
    'help-name': name = 'This site’s help line',
    'help-line': line,
    'help-hours': hours,
  } = useStore(widgetStore);
  if (!line) return null;
  const isSite = line.startsWith('http');
  return (
    <p className="own-line">
      {name}:{' '}
      <a
        href={isSite ? line : telLink(line)}
        target={isSite ? '_blank' : undefined}
        rel="noreferrer"
      >
        {line}
      </a>
      {hours && ` (${hours})`}
    </p>
  );
}

export function OwnLines(): JSX.Element {
  const { country } = useStore(countryStore);
  const [now] = useState(Date.now);
  return (
    <>
      {ownLinesIn(SITE, country).map((line) => (
        <p key={line.name + line.call} className="own-line">
          {line.name}: <a href={telLink(line.call)}>{line.call}</a>.{' '}
          {isOpenAt(line, now) ? 'Open' : 'Closed'} now
          {line.hours && ` (${[...line.hours, line.timeZone].join(', ')})`}.
        </p>
      ))}
      <HostLine />
    </>
  );
}
