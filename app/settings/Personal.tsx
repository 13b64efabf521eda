/** The person's name, the theme, the size of the text and the country. Each holds at once. */
import { useId, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { ELSEWHERE, LINES } from '../../safety/lines';
import { chooseCountry, countryStore } from '../help/country';
import { Segmented } from '../ui/Segmented';
import { appearanceStore, setAppearance } from './appearance';
import { MAX_NAME_CHARACTERS, nameStore, setName } from './name';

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

function Name(): JSX.Element {
  const id = useId();
  const { name } = useStore(nameStore);
  // The stored name is trimmed, and a space has to last until the next word is typed.
  const [typed, setTyped] = useState('');
  return (
    <div className="setting">
      <Label id={id} title="Name" detail="For the greeting, if you like" />
      <input
        id={id}
        aria-describedby={`${id}-detail`}
        autoComplete="off"
        dir="auto"
        placeholder="What to call you"
        maxLength={MAX_NAME_CHARACTERS}
        value={typed.trim() === name ? typed : name}
        onChange={({ target }) => {
          setTyped(target.value);
          setName(target.value);
        }}
      />
    </div>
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
      <Name />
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
