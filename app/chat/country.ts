/** Whose crisis line to offer: guessed with no request, unless the person has chosen. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { COUNTRIES, guessCountry } from '../../workers/safety/lines';
import { preference } from '../storage/preferences';

const chosen = preference('country.v1', z.enum(COUNTRIES));

export const countryStore = createStore(() => ({
  country:
    chosen.get() ??
    guessCountry(Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.languages),
}));

export function chooseCountry(country: string): void {
  countryStore.setState({ country });
  chosen.set(country);
}
