/** Whose crisis line to offer: the person's choice, or else what they have said, or else a guess. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import type { Message, Setting } from '../../common/conversation';
import { whereabouts } from '../../safety/country';
import { COUNTRIES, guessCountry } from '../../safety/lines';
import { SITE } from '../site';
import { preference } from '../storage/preferences';

const chosen = preference('country.v1', z.enum(COUNTRIES));
const chosenAt = preference('country-chosen-at.v1', z.number());
const guessed =
  SITE.country ??
  guessCountry(Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.languages);

function storedChoice(): { country: string; countryChosenAt: number } | undefined {
  const country = chosen.get();
  return country === undefined ? undefined : { country, countryChosenAt: chosenAt.get() ?? 0 };
}

let choice = storedChoice();
let suggested: string | undefined;
let conversation: Message[] = [];

/** What the gate starts from, before it takes in what has been said. */
export const countrySetting = (): Pick<Setting, 'country' | 'countryChosenAt'> =>
  choice ?? { country: suggested ?? guessed };

/** The country that the gate's replies go by. It may be one that has no line. */
export const countryStore = createStore(() => whereabouts(conversation, countrySetting()));

function update(): void {
  const now = whereabouts(conversation, countrySetting());
  const { country, isGuess } = countryStore.getState();
  if (now.country !== country || now.isGuess !== isGuess) countryStore.setState(now);
}

/** A site's owner knows better than the guess, and the person better still. */
export function suggestCountry(country: string | undefined): void {
  suggested = country;
  update();
}

export function followConversation(messages: Message[]): void {
  conversation = messages;
  update();
}

export function chooseCountry(country: string): void {
  choice = { country, countryChosenAt: Date.now() };
  chosen.set(country);
  chosenAt.set(choice.countryChosenAt);
  update();
}
