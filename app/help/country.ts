/** Whose crisis line to offer: guessed with no request, unless the person has chosen. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { COUNTRIES, guessCountry } from '../../safety/lines';
import { preference } from '../storage/preferences';

const chosen = preference('country.v1', z.enum(COUNTRIES));

const guessed = guessCountry(Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.languages);
let choice = chosen.get();

export const countryStore = createStore(() => ({ country: choice ?? guessed }));

/** A site's owner knows better than the guess, and the person better still. */
export function suggestCountry(country: string | undefined): void {
  countryStore.setState({ country: choice ?? country ?? guessed });
}

export function chooseCountry(country: string): void {
  countryStore.setState({ country });
  choice = country;
  chosen.set(country);
}
