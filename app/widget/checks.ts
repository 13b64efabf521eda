/** Checks the element's attributes, for the frame and for the playground. */
import { messageOf } from '../../common/errors';
import { baseUrlOf } from '../../common/remote/endpoint';
import { COUNTRIES } from '../../safety/lines';
import { SITE } from '../site';
import { isPhoneNumber, isWebAddress } from './addresses';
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
const comesWith =
  (other: keyof Options): Check =>
  (value, all) =>
    must(all[other] !== undefined, `come with "${other}"`, value);
const webAddress: Check = (value) =>
  must(isWebAddress(value), 'be a whole address, starting https://', value);

const CHECKS: Partial<Record<keyof Options, Check>> = {
  mode: oneOf('bubble', 'inline'),
  theme: oneOf('auto', 'light', 'dark'),
  position: oneOf('right', 'left'),
  history: oneOf('on', 'off'),
  country: oneOf(...COUNTRIES),
  accent: (value) => must(CSS.supports('color', value), 'be a CSS colour', value),
  'privacy-url': webAddress,
  'exit-url': webAddress,
  'help-name': comesWith('help-line'),
  'help-hours': comesWith('help-line'),
  'help-line': (value) =>
    must(
      isWebAddress(value) || isPhoneNumber(value),
      'be an https address, or a telephone number alone (an extension can go in "help-name")',
      value,
    ),
  model: comesWith('endpoint'),
  endpoint: (value, all) => {
    must(SITE.remoteModels, 'be left out, since this copy of Attune has no remote models', value);
    return comesWith('model')(baseUrlOf(value), all);
  },
};

/** The options to use, and why each of the others is ignored. */
export function checked(given: Options): { options: Options; problems: string[] } {
  const [options, problems]: [Options, string[]] = [{}, []];
  for (const name of ATTRIBUTES) {
    const value: unknown = given[name];
    if (typeof value !== 'string') continue;
    try {
      must(value.length <= MAX_CHARACTERS, `have at most ${MAX_CHARACTERS} characters`, value);
      options[name] = CHECKS[name]?.(value, given) ?? value;
    } catch (error) {
      problems.push(`"${name}" is ignored. ${messageOf(error)}`);
    }
  }
  return { options, problems };
}
