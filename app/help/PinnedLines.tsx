/** The numbers, kept in view for as long as the protocol runs. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { LINES, siteLink, telLink } from '../../safety/lines';
import { firstWay, openFor } from '../../safety/own-lines';
import { conversationStore } from '../chat/conversation';
import { coverStore } from '../chat/cover';
import { SITE } from '../site';
import { countryStore } from './country';
import './help.css';

export function PinnedLines(): JSX.Element | null {
  const last = useStore(conversationStore, ({ turns }) =>
    turns.findLast(({ reply }) => reply?.content),
  );
  const { until } = useStore(coverStore);
  const { country } = useStore(countryStore);
  const place = last?.reply?.place;
  if (!place || place.isQuiet || last.sentAt <= until) return null;

  const line = LINES.countries[country];
  const [number] = line?.call ?? [];
  const isEmergency = place.path === 'emergency' || place.path === 'danger';
  const [own] = openFor([isEmergency ? 'emergency' : 'crisis'], SITE, country, last.sentAt);
  const way = own && firstWay([own]);
  return (
    // The key replaces the elements whole: a browser's page translation takes their text nodes.
    <nav key={country} className="pinned-lines" aria-label="Help lines">
      {line && (
        <a className="solid" href={telLink(line.emergency)}>
          Emergency <span translate="no">{line.emergency}</span>
        </a>
      )}
      {number && place.path !== 'emergency' && (
        <a className="outlined" href={telLink(number)}>
          Crisis line <span translate="no">{number}</span>
        </a>
      )}
      {way && (
        <a
          className="outlined"
          href={way.href}
          target={way.kind === 'chat' ? '_blank' : undefined}
          rel="noreferrer"
        >
          {own.name}
        </a>
      )}
      {!line && (
        <a className="solid" href={siteLink(LINES.directory)} target="_blank" rel="noreferrer">
          Find a line at <span translate="no">{LINES.directory}</span>
        </a>
      )}
    </nav>
  );
}
