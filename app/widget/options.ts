/** Puts the element's attributes into effect. A bad one is reported and ignored. */
import { suggestCountry } from '../help/country';
import { paintAccent } from './accent';
import { checked } from './checks';
import { widgetStore } from './embedding';
import { tellHost } from './host';
import type { Options } from './messages';

const reported = new Set<string>();

export function applyOptions(given: Options): void {
  const { options, problems } = checked(given);
  for (const message of problems) {
    if (!reported.has(message)) tellHost({ type: 'error', code: 'attribute', message });
    reported.add(message);
  }
  widgetStore.setState(options, true);
  document.documentElement.dataset.theme = options.theme ?? 'auto';
  paintAccent(document.documentElement, options.accent);
  suggestCountry(options.country);
}
