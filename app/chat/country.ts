/** Whose crisis line to offer: guessed with no request, unless the person has chosen. */
import { createStore } from 'zustand/vanilla';
import { COUNTRIES, guessCountry } from '../../workers/safety/lines';

const KEY = 'attune.country.v1';

function chosen(): string | undefined {
  try {
    return COUNTRIES.find((country) => country === localStorage.getItem(KEY));
  } catch {
    return undefined; // storage is denied
  }
}

export const countryStore = createStore(() => ({
  country:
    chosen() ?? guessCountry(Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.languages),
}));

export function chooseCountry(country: string): void {
  countryStore.setState({ country });
  try {
    localStorage.setItem(KEY, country);
  } catch {
    // Without storage the choice lasts for this visit.
  }
}
