/** The person's name, the theme, the size of the text and the country. Each holds at once. */
import { useId, type JSX } from 'react';
import { useStore } from 'zustand';
import { ELSEWHERE, LINES } from '../../safety/lines';
import { chooseCountry, countryStore } from '../help/country';
import { NameField } from '../notes/NameField';
import { BRAND_NAME } from '../ui/Brand';
import { LinkRow } from '../ui/Rows';
import { Segmented } from '../ui/Segmented';
import { appearanceStore, setAppearance } from './appearance';

const COUNTRIES = Object.entries(LINES.countries).sort(([, a], [, b]) =>
  a.name.localeCompare(b.name),
);

function Label({ id, title, detail }: { id: string; title: string; detail: string }): JSX.Element {
  return (
    <span className="words">
      <label htmlFor={id}>{title}</label>
      <span className="small" id={`${id}-detail`}>
        {detail}
      </span>
    </span>
  );
}

function Country(): JSX.Element {
  const id = useId();
  const { country } = useStore(countryStore);
  return (
    <div className="setting">
      <Label id={id} title="Country" detail="For the right help lines" />
      <select
        id={id}
        aria-describedby={`${id}-detail`}
        value={LINES.countries[country] ? country : ELSEWHERE}
        onChange={({ target }) => {
          chooseCountry(target.value);
        }}
      >
        {COUNTRIES.map(([code, { name }]) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
        <option value={ELSEWHERE}>Somewhere else</option>
      </select>
    </div>
  );
}

export function Personal(): JSX.Element {
  const { theme, text } = useStore(appearanceStore);
  return (
    <div className="group">
      <NameField />
      <LinkRow
        href="#notes"
        icon="keep"
        title={`What ${BRAND_NAME} knows`}
        detail="The notes that you have asked it to keep"
      />
      <div className="setting">
        <span className="words">Theme</span>
        <Segmented
          label="Theme"
          options={{ system: 'Auto', light: 'Light', dark: 'Dark' }}
          value={theme}
          onChange={(chosen) => {
            setAppearance({ theme: chosen });
          }}
        />
      </div>
      <div className="setting">
        <span className="words">Text size</span>
        <Segmented
          label="Text size"
          options={{ normal: 'Normal', large: 'Large', largest: 'Largest' }}
          value={text}
          onChange={(chosen) => {
            setAppearance({ text: chosen });
          }}
        />
      </div>
      <Country />
    </div>
  );
}
