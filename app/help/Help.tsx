/** "Get help now": the crisis line and the emergency number for the person's country. */
import { Fragment, type JSX } from 'react';
import { useStore } from 'zustand';
import {
  ELSEWHERE,
  LINES,
  phrasesFor,
  siteLink,
  smsLink,
  telLink,
  type Line,
} from '../../safety/lines';
import { BRAND_NAME } from '../ui/Brand';
import { chooseCountry, countryStore } from './country';
import { Dialog } from '../ui/Dialog';
import { OwnLines } from './OwnLines';

const BY_NAME = Object.entries(LINES.countries).sort(([, a], [, b]) =>
  a.name.localeCompare(b.name),
);

function Site({ site }: { site: string }): JSX.Element {
  return (
    <a href={siteLink(site)} target="_blank" rel="noreferrer">
      {site}
    </a>
  );
}

function Numbers({ line }: { line: Line }): JSX.Element {
  return (
    <>
      <p>
        {line.operator} is free, and open day and night: <Site site={line.site} />
      </p>
      <p className="actions">
        {line.call.map((number) => (
          <a key={number} className="solid" href={telLink(number)}>
            Call <span translate="no">{number}</span>
          </a>
        ))}
        {line.text && (
          <a className="solid" href={smsLink(line)}>
            Text {line.keyword && `${line.keyword} to `}
            {line.text}
          </a>
        )}
      </p>
      <p>
        If anyone is in danger now, <a href={telLink(line.emergency)}>call {line.emergency}</a>.
      </p>
    </>
  );
}

export function Help(): JSX.Element {
  const { country, isGuess } = useStore(countryStore);
  const line = LINES.countries[country];
  return (
    <Dialog label="Get help now" title="Talk to a person" className="outlined">
      {/* The key replaces the elements whole: a browser's page translation takes their text nodes. */}
      <Fragment key={country}>
        {line ? (
          <Numbers line={line} />
        ) : (
          <p>
            {`${BRAND_NAME} has no numbers for ${phrasesFor(country).country ?? ''}. If anyone is in danger now, call your local emergency number.`}
          </p>
        )}
        <OwnLines />
      </Fragment>
      <p>
        There are lines for most countries and languages at <Site site={LINES.directory} />.
      </p>
      <label className="field">
        Country
        <select
          value={line ? country : ELSEWHERE}
          onChange={(event) => {
            chooseCountry(event.target.value);
          }}
        >
          {BY_NAME.map(([code, { name }]) => (
            <option key={code} value={code}>
              {name}
            </option>
          ))}
          <option value={ELSEWHERE}>Somewhere else</option>
        </select>
      </label>
      {isGuess && <p className="small">The country is only a guess. Change it if it is wrong.</p>}
      <p className="small">
        {BRAND_NAME} alerts nobody and can&rsquo;t send help. These numbers are from public lists of{' '}
        {LINES.listed}.
      </p>
    </Dialog>
  );
}
