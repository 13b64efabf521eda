/** The safety page is whole without this. It puts the person's own country's line at the top. */
import { countryStore } from '../help/country';
import { startAppearance } from '../settings/appearance';

startAppearance();
const line = document.querySelector(`[data-country="${countryStore.getState().country}"]`);
if (line) document.getElementById('own-country')?.append(line.cloneNode(true));
