/** Checks the element's attributes, and puts them into effect. A bad one is reported and ignored. */
import { messageOf } from '../../common/errors';
import { baseUrlOf, DEFAULT_PATIENCE_SECONDS, type Remote } from '../../common/remote/endpoint';
import { COUNTRIES } from '../../safety/lines';
import { suggestCountry } from '../help/country';
import { remoteStore, setRemote } from '../chat/remote';
import { SITE } from '../site';
import { paintAccent } from './accent';
import { widgetStore } from './embedding';
import { tellHost } from './host';
import { ATTRIBUTES, type Options } from './messages';

/** So that no text of the owner's can crowd out the chat's own. */
const MAX_CHARACTERS = 200;

/** Gives the value to use, or throws with what is wrong. */
type Check = (value: string, all: Options) => string;

function must(isMet: boolean, need: string, value: string): string {
  if (isMet) return value;
  throw new Error(`It must ${need}.`);
}

const oneOf =
  (...names: string[]): Check =>
  (value) => {
    const found = names.find((name) => name.toLowerCase() === value.toLowerCase());
    return must(found !== undefined, `be one of ${names.join(', ')}`, found ?? '');
  };
const isSite = (value: string): boolean => /^https?:\/\//.test(value) && URL.canParse(value);

const CHECKS: Partial<Record<keyof Options, Check>> = {
  mode: oneOf('bubble', 'inline'),
  theme: oneOf('auto', 'light', 'dark'),
  position: oneOf('right', 'left'),
  history: oneOf('on', 'off'),
  country: oneOf(...COUNTRIES),
  accent: (value) => must(CSS.supports('color', value), 'be a CSS colour', value),
  'privacy-url': (value) => must(isSite(value), 'be a whole address, starting https://', value),
  'help-line': (value) =>
    must(
      isSite(value) || /^\+?[\d ().-]{3,}$/.test(value),
      'be a telephone number or an https address',
      value,
    ),
  endpoint: (value, { model }) => {
    must(SITE.remoteModels, 'be left out, since this copy of Attune has no remote models', value);
    return must(model !== undefined, 'come with a model', baseUrlOf(value));
  },
};

const reported = new Set<string>();

function checked(given: Options): Options {
  const options: Options = {};
  for (const name of ATTRIBUTES) {
    const value: unknown = given[name];
    if (typeof value !== 'string') continue;
    try {
      must(value.length <= MAX_CHARACTERS, `have at most ${MAX_CHARACTERS} characters`, value);
      options[name] = CHECKS[name]?.(value, given) ?? value;
    } catch (error) {
      const message = `"${name}" is ignored. ${messageOf(error)}`;
      if (!reported.has(message)) tellHost({ type: 'error', code: 'attribute', message });
      reported.add(message);
    }
  }
  return options;
}

export function proxyOf({ endpoint, model }: Options): Remote | undefined {
  if (!endpoint || !model) return undefined;
  return { baseUrl: endpoint, model, prompt: 'attune', patienceSeconds: DEFAULT_PATIENCE_SECONDS };
}

export function applyOptions(given: Options): void {
  const options = checked(given);
  widgetStore.setState(options, true);
  document.documentElement.dataset.theme = options.theme ?? 'auto';
  paintAccent(document.documentElement, options.accent);
  suggestCountry(options.country);
  // The visitor's agreement was to one address, and ends if the owner names another.
  const [proxy, { remote, isOn }] = [proxyOf(options), remoteStore.getState()];
  const isAgreed = proxy?.baseUrl === remote?.baseUrl;
  if (remote)
    setRemote({ remote: isAgreed ? proxy : undefined, isOn: isAgreed && isOn, keepsKey: false });
}
