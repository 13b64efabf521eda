/** The help lines that an organisation or a site's owner has added, with their hours. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { telLink } from '../../safety/lines';
import { ownLinesIn, purposeOf } from '../../safety/own-lines';
import { PURPOSES, type Purpose } from '../../safety/site';
import { SITE } from '../site';
import { countryStore } from './country';
import { ServiceView } from './ServiceView';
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

const WHAT_FOR: Record<Purpose, string> = {
  emergency: 'For an emergency.',
  crisis: 'For when you are in crisis.',
  listening: 'For when you want someone to listen.',
  advice: 'For advice.',
};

export function OwnLines(): JSX.Element {
  const { country } = useStore(countryStore);
  const lines = ownLinesIn(SITE, country);
  return (
    <>
      {PURPOSES.flatMap((purpose) =>
        lines
          .filter((line) => purposeOf(line) === purpose)
          .map((line, index) => (
            <ServiceView key={`${purpose}${index}`} service={line} about={WHAT_FOR[purpose]} />
          )),
      )}
      <HostLine />
      {SITE.resources.length > 0 && (
        <details className="more-help">
          <summary>Other help{SITE.organisation && ` from ${SITE.organisation}`}</summary>
          {SITE.resources.map((resource) => (
            <ServiceView key={resource.name} service={resource} />
          ))}
        </details>
      )}
    </>
  );
}
